// One object as it lies in a pack: see gitformat-pack(5).
import { zlib } from '../read-object.ts'

export const TYPE_CODES: Record<string, number> = { commit: 1, tree: 2, blob: 3, tag: 4 }
export const OFFSET_DELTA = 6
export const REF_DELTA = 7

/** zlib costs more to start than a small object gains from it. */
const COMPRESS_FROM_BYTES = 1024
const MAX_COPY_BYTES = 0xffff
const MAX_INSERT_BYTES = 127

export interface EntryHead {
  type: number
  /** Of its data, once inflated. */
  size: number
  /** For a delta on an earlier entry: how far back that is. */
  distance: number
  /** How long all this is. A delta on an id has the id next. */
  length: number
}

export function readEntryHead(bytes: Buffer, start: number): EntryHead {
  let at = start
  let byte = bytes[at++] ?? 0
  const type = (byte >> 4) & 7
  let size = byte & 15
  for (let scale = 16; byte & 128; scale *= 128) size += ((byte = bytes[at++] ?? 0) & 127) * scale
  let distance = -1
  for (byte = 128; type === OFFSET_DELTA && byte & 128;)
    distance = (distance + 1) * 128 + ((byte = bytes[at++] ?? 0) & 127)
  return { type, size, distance, length: at - start }
}

function pushSize(bytes: number[], size: number): void {
  let rest = size
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push(128 | (rest % 128))
  bytes.push(rest)
}

export function encodeEntryHead(type: number, size: number, distance = 0): number[] {
  const bytes = [(size >= 16 ? 128 : 0) | (type << 4) | (size % 16)]
  if (size >= 16) pushSize(bytes, Math.floor(size / 16))
  if (type !== OFFSET_DELTA) return bytes
  const end = bytes.push(distance % 128) - 1
  for (let rest = Math.floor(distance / 128); rest > 0; rest = Math.floor((rest - 1) / 128))
    bytes.splice(end, 0, 128 | ((rest - 1) % 128))
  return bytes
}

/** As a zlib stream. */
export function deflated(data: Buffer): Buffer {
  if (data.length >= COMPRESS_FROM_BYTES) return zlib().deflateSync(data, { level: 1 })
  const stream = Buffer.allocUnsafe(data.length + 11)
  stream.writeUIntBE(0x780101, 0, 3)
  stream.writeUInt16LE(data.length, 3)
  stream.writeUInt16LE(0xffff - data.length, 5)
  stream.set(data, 7)
  let [sum, sumOfSums] = [1, 0]
  for (let at = 0; at < data.length; at++) sumOfSums += sum += data[at] ?? 0
  stream.writeUInt32BE((sumOfSums % 65_521) * 0x10000 + (sum % 65_521), 7 + data.length)
  return stream
}

/** Keeps what the two share at either end. That is all a tree needs, since one commit changes one entry of it. */
export function encodeDelta(base: Buffer, target: Buffer): Buffer {
  const shortest = Math.min(base.length, target.length)
  let [head, tail] = [0, 0]
  while (head < shortest && base[head] === target[head]) head++
  while (head + tail < shortest && base[base.length - tail - 1] === target[target.length - tail - 1]) tail++
  const bytes: number[] = []
  const copy = (start: number, end: number): void => {
    for (let from = start; from < end; from += MAX_COPY_BYTES) {
      const length = Math.min(end - from, MAX_COPY_BYTES)
      bytes.push(
        0xbf,
        from & 255,
        (from >> 8) & 255,
        (from >> 16) & 255,
        from >>> 24,
        length & 255,
        length >> 8,
      )
    }
  }
  pushSize(bytes, base.length)
  pushSize(bytes, target.length)
  copy(0, head)
  for (let at = head; at < target.length - tail; at++) {
    if ((at - head) % MAX_INSERT_BYTES === 0)
      bytes.push(Math.min(target.length - tail - at, MAX_INSERT_BYTES))
    bytes.push(target[at] ?? 0)
  }
  copy(base.length - tail, base.length)
  return Buffer.from(bytes)
}
