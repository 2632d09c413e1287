// One object as it lies in a pack: see gitformat-pack(5).
// A purge writes a million, so each `write…` fills a given buffer, and gives the place at which it ended.

export const TYPE_CODES: Record<string, number> = { commit: 1, tree: 2, blob: 3, tag: 4 }
export const OFFSET_DELTA = 6
export const REF_DELTA = 7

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

function writeSize(target: Buffer, start: number, size: number): number {
  let at = start
  let rest = size
  for (; rest >= 128; rest = Math.floor(rest / 128)) target[at++] = 128 | (rest % 128)
  target[at] = rest
  return at + 1
}

export function writeEntryHead(
  target: Buffer,
  start: number,
  type: number,
  size: number,
  distance = 0,
): number {
  target[start] = (size >= 16 ? 128 : 0) | (type << 4) | (size % 16)
  const distanceAt = size >= 16 ? writeSize(target, start + 1, Math.floor(size / 16)) : start + 1
  if (type !== OFFSET_DELTA) return distanceAt
  let end = distanceAt + 1
  for (let rest = Math.floor(distance / 128); rest > 0; rest = Math.floor((rest - 1) / 128)) end++
  target[end - 1] = distance % 128
  for (let at = end - 2, rest = distance; at >= distanceAt; at--)
    target[at] = 128 | ((rest = Math.floor(rest / 128) - 1) % 128)
  return end
}

function writeCopy(target: Buffer, start: number, from: number, to: number): number {
  let at = start
  for (let next = from; next < to; next += MAX_COPY_BYTES) {
    target[at] = 0xbf
    at = target.writeUInt16LE(Math.min(to - next, MAX_COPY_BYTES), target.writeUInt32LE(next, at + 1))
  }
  return at
}

/** Keeps what the two share at either end. That is all a tree needs, since one commit changes one entry of it. */
export function writeDelta(target: Buffer, base: Buffer, result: Buffer): number {
  const shortest = Math.min(base.length, result.length)
  let head = 0
  let tail = 0
  while (head < shortest && base[head] === result[head]) head++
  while (head + tail < shortest && base[base.length - tail - 1] === result[result.length - tail - 1]) tail++
  let at = writeCopy(target, writeSize(target, writeSize(target, 0, base.length), result.length), 0, head)
  for (let next = head; next < result.length - tail; next++) {
    if ((next - head) % MAX_INSERT_BYTES === 0)
      target[at++] = Math.min(result.length - tail - next, MAX_INSERT_BYTES)
    target[at++] = result[next] ?? 0
  }
  return writeCopy(target, at, base.length - tail, base.length)
}

/** Cheaper to make than a `Buffer` of the same bytes. */
export function viewOf(bytes: Buffer, start: number, end: number): Uint8Array {
  return new Uint8Array(bytes.buffer, bytes.byteOffset + start, end - start)
}
