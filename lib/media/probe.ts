import { readSync } from 'node:fs'
import { imageMeta } from 'image-meta'
import { typeOfExtension, typeOfName, type MediaType } from './kinds.ts'

/** Enough to get past a photograph's EXIF block and colour profile. */
const HEAD_BYTES = 256 * 1024

export interface Probe extends MediaType {
  width?: number
  height?: number
}

function probeImage(head: Buffer): Partial<Probe> {
  try {
    const { type = '', width, height, orientation = 1 } = imageMeta(head)
    const [across, down] = [Math.round(width), Math.round(height)]
    if (!(across > 0 && down > 0)) return {}
    const size = orientation >= 5 ? { width: down, height: across } : { width: across, height: down }
    return { ...typeOfExtension(type), ...size }
  } catch {
    // A broken picture is still stored. Its card says what is wrong.
    return {}
  }
}

export function probe(name: string, descriptor: number, size: number): Probe {
  const buffer = Buffer.allocUnsafe(Math.min(size, HEAD_BYTES))
  const head = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, 0))
  const named = typeOfName(name)
  if (named) return named.kind === 'image' ? { ...named, ...probeImage(head) } : named
  // git's own test for text.
  return head.subarray(0, 8000).includes(0)
    ? { kind: 'file', mime: 'application/octet-stream' }
    : { kind: 'text', mime: 'text/plain' }
}
