import { createRequire } from 'node:module'
import { installRoot } from '../config/paths.ts'

/** Turns a picture upright and keeps its colour profile. With a width it makes a WebP, and otherwise a PNG. */
export async function writePicture(input: string, output: string, width: number): Promise<void> {
  // Native and optional, so it is not in the bundle.
  const sharp = createRequire(`${installRoot}/`)('sharp') as typeof import('sharp').default
  const upright = sharp(input).rotate().keepIccProfile()
  await (
    width > 0
      ? upright.resize({ width }).webp({ quality: 90, smartSubsample: true, effort: 2 })
      : upright.png()
  ).toFile(output)
}
