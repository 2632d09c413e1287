// The zlib stream of an object, loose or packed.
import { zlib } from './read-object.ts'

/** zlib costs more to start than a small object gains from it. */
const COMPRESS_FROM_BYTES = 1024

/** Enough for a pack entry's head, or for what zlib or a delta adds to that many bytes. */
export function roomFor(bytes: number): number {
  return bytes + Math.ceil(bytes / 64) + 64
}

function writeUncompressed(target: Buffer, start: number, data: Uint8Array): number {
  const { length } = data
  target[start] = 0x78
  target[start + 1] = target[start + 2] = 1
  target.writeInt32LE(length | (~length << 16), start + 3)
  let sum = 1
  let sumOfSums = 0
  for (let at = 0; at < length; at++) sumOfSums += sum += target[start + 7 + at] = data[at] ?? 0
  return target.writeInt32BE(((sumOfSums % 65_521) << 16) | (sum % 65_521), start + 7 + length)
}

export function deflated(data: Uint8Array, level: number): Buffer {
  const room = roomFor(data.length)
  if (data.length >= COMPRESS_FROM_BYTES) return zlib().deflateSync(data, { level, chunkSize: room })
  const stream = Buffer.allocUnsafe(room)
  return stream.subarray(0, writeUncompressed(stream, 0, data))
}

/** The same into a given buffer. It gives the place at which it ended. */
export function writeDeflated(target: Buffer, start: number, data: Uint8Array): number {
  return data.length < COMPRESS_FROM_BYTES
    ? writeUncompressed(target, start, data)
    : start + deflated(data, 1).copy(target, start)
}
