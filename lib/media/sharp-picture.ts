import { createRequire } from 'node:module'
import { installRoot } from '../config/paths.ts'

let sharp: typeof import('sharp').default | undefined

/** Native and optional, so it is not in the bundle. */
export function loadSharp(): typeof import('sharp').default {
  return (sharp ??= createRequire(`${installRoot}/`)('sharp') as typeof import('sharp').default)
}

/** Turns a picture upright and keeps its colour profile. With a width it makes a WebP, and otherwise a PNG. */
export async function writePicture(input: string, output: string, width: number): Promise<void> {
  const upright = loadSharp()(input).rotate().keepIccProfile()
  await (
    width > 0
      ? upright.resize({ width }).webp({ quality: 90, smartSubsample: true, effort: 2 })
      : upright.png()
  ).toFile(output)
}
