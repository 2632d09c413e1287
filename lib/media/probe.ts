import { isUtf8 } from 'node:buffer'
import { readSync } from 'node:fs'
import { extname } from 'node:path'
import { imageMeta } from 'image-meta'
import { encodingOf } from '../../schemas/text-encoding.ts'
import { typeOfExtension, typeOfName, UNKNOWN_TYPE, type MediaType } from './kinds.ts'

/** Enough to get past a photograph's EXIF block and colour profile. */
const HEAD_BYTES = 256 * 1024
const TEXT: MediaType = { kind: 'text', mime: 'text/plain' }

/** Formats that are text, and so have no signature for a library to find. */
const TEXT_OPENINGS: [RegExp, string][] = [
  [/^%PDF-/, 'pdf'],
  [/^\s*<(?:!doctype html|html)\b/i, 'html'],
  [/^\s*(?:<\?xml[^>]*>\s*)?<svg\b/, 'svg'],
]

/** These are recognised by so few bytes that other files pass for them. */
const WEAK_SIGNATURES = ['tga', 'ico', 'cur']

export interface Probe extends MediaType {
  width?: number
  height?: number
  animated?: boolean
}

function probeImage(head: Buffer): (Probe & { format: string }) | undefined {
  try {
    const { type: format = '', width, height, orientation = 1, animated } = imageMeta(head)
    const type = typeOfExtension(format)
    const [across, down] = [Math.round(width), Math.round(height)]
    if (!type || !(across > 0 && down > 0)) return undefined
    const size = orientation >= 5 ? { width: down, height: across } : { width: across, height: down }
    return { format, ...type, ...size, animated: animated || undefined }
  } catch {
    // A broken picture is still stored. Its card says what is wrong.
    return undefined
  }
}

function sized(type: MediaType, head: Buffer): Probe {
  const { width, height, animated } = (type.kind === 'image' && probeImage(head)) || {}
  return { ...type, width, height, animated }
}

function typeOfText(name: string, head: Buffer): MediaType {
  const opening = head.toString('utf8', 0, 1024)
  const sniffed = extname(name) ? undefined : TEXT_OPENINGS.find(([pattern]) => pattern.test(opening))?.[1]
  // As text, this is TypeScript and no transport stream.
  if (/\.mts$/i.test(name)) return TEXT
  return (sniffed ? typeOfExtension(sniffed) : typeOfName(name)) ?? TEXT
}

async function typeOfSignature(head: Buffer): Promise<string | undefined> {
  const { fileTypeFromBuffer } = await import('file-type/core')
  return (await fileTypeFromBuffer(head).catch(() => undefined))?.ext
}

/** Content decides where it can, since tools often save one format under another's name. */
export async function probe(name: string, descriptor: number, size: number): Promise<Probe> {
  const buffer = Buffer.allocUnsafe(Math.min(size, HEAD_BYTES))
  const head = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, 0))
  // git's own test for text.
  const hasNoNul = !head.subarray(0, 8000).includes(0)
  if (hasNoNul && isUtf8(head.subarray(0, head.lastIndexOf(0x0a) + 1 || head.length)))
    return sized(typeOfText(name, head), head)

  const named = typeOfName(name)
  // The mark of UTF-16 is also how a frame of MPEG sound may begin.
  if (encodingOf(head) !== 'utf-8' && named?.kind !== 'audio') return sized(named ?? TEXT, head)
  const { format = '', ...image } = probeImage(head) ?? {}
  if ('kind' in image && !WEAK_SIGNATURES.includes(format)) return image
  const signature = await typeOfSignature(head)
  const found = signature && !WEAK_SIGNATURES.includes(signature) ? typeOfExtension(signature) : undefined
  // A container's signature does not say whether it holds a picture; its name does.
  const isSound = named?.kind === 'audio' && found?.kind === 'video'
  return sized((isSound ? named : found) ?? named ?? (hasNoNul ? TEXT : UNKNOWN_TYPE), head)
}
