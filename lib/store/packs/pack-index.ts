// Git's pack index, version 2: see gitformat-pack(5).
import { readFileSync } from 'node:fs'
import { crypto } from '../../config/digest.ts'
import { UserError } from '../../config/errors.ts'
import { orderOf } from './order.ts'

export const OID_BYTES = 20

const SIGNATURE = Buffer.from('ff744f6300000002', 'hex')
const OIDS_AT = SIGNATURE.length + 256 * 4
/** With this bit, an offset is a position in the table of offsets past 2 GiB. */
const LARGE = 0x80000000

const digitOf = (code: number): number => (code & 15) + (code >> 6) * 9

/** From hexadecimal. For so few bytes, `Buffer`'s own way takes several times as long. */
export function writeOid(target: Buffer, start: number, oid: string): void {
  for (let at = 0; at < OID_BYTES; at++)
    target[start + at] = (digitOf(oid.charCodeAt(2 * at)) << 4) | digitOf(oid.charCodeAt(2 * at + 1))
}

const wordsOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length)

export class PackIndex {
  readonly count: number
  private readonly bytes: Buffer
  private readonly words: DataView
  /** Where the ids with each first two bytes begin. Git's own table has only the first. */
  private readonly starts = new Uint32Array(0x10001)

  constructor(path: string) {
    this.bytes = readFileSync(path)
    this.words = wordsOf(this.bytes)
    if (!this.bytes.subarray(0, SIGNATURE.length).equals(SIGNATURE))
      throw new UserError(
        'bad-pack',
        `${path} is of an unknown version. Run "dailies git gc", and try again.`,
      )
    this.count = this.bytes.readUInt32BE(OIDS_AT - 4)
    for (let position = 0, prefix = 0; position <= this.count; position++) {
      const next = position < this.count ? this.words.getUint16(OIDS_AT + position * OID_BYTES) : 0x10000
      while (prefix <= next) this.starts[prefix++] = position
    }
  }

  /** The position of the id that starts at `at` in `source`, or -1. */
  find(source: Buffer, at: number): number {
    const prefix = source.readUInt16BE(at)
    const end = this.starts[prefix + 1] ?? 0
    for (let position = this.starts[prefix] ?? 0; position < end; position++) {
      const own = OIDS_AT + position * OID_BYTES
      let same = 2
      while (same < OID_BYTES && this.bytes[own + same] === source[at + same]) same++
      if (same === OID_BYTES) return position
    }
    return -1
  }

  oidAt(position: number, into: Buffer = Buffer.allocUnsafe(OID_BYTES), intoAt = 0): Buffer {
    const start = OIDS_AT + position * OID_BYTES
    for (let at = 0; at < OID_BYTES; at++) into[intoAt + at] = this.bytes[start + at] ?? 0
    return into
  }

  /** By position. */
  checksums(): Uint32Array {
    const table = OIDS_AT + this.count * OID_BYTES
    return new Uint32Array(this.count).map((_, position) => this.words.getUint32(table + position * 4))
  }

  offsetAt(position: number): number {
    const table = OIDS_AT + this.count * (OID_BYTES + 4)
    const offset = this.words.getUint32(table + position * 4)
    if (offset < LARGE) return offset
    return Number(this.bytes.readBigUInt64BE(table + this.count * 4 + (offset - LARGE) * 8))
  }
}

export interface PackEntries {
  /** One id after another, in the order of the other two. */
  oids: Buffer
  offsets: number[]
  checksums: number[]
}

function orderOfIds(oids: Buffer, count: number): Uint32Array {
  const leads = new Float64Array(count)
  for (let entry = 0; entry < count; entry++) leads[entry] = oids.readUInt32BE(entry * OID_BYTES)
  const order = orderOf(leads)
  const idOf = (entry: number): Buffer => oids.subarray(entry * OID_BYTES, (entry + 1) * OID_BYTES)
  // Ids that start alike are put in order by the rest.
  for (let place = 1, start = 0; place <= count; place++) {
    if (place < count && leads[order[place] ?? 0] === leads[order[start] ?? 0]) continue
    if (place - start > 1) order.subarray(start, place).sort((a, b) => idOf(a).compare(idOf(b)))
    start = place
  }
  return order
}

export function encodePackIndex({ oids, offsets, checksums }: PackEntries, packHash: Buffer): Buffer {
  const count = offsets.length
  const checksumsAt = OIDS_AT + count * OID_BYTES
  const largeAt = checksumsAt + count * 8
  const hashesAt = largeAt + offsets.filter((offset) => offset >= LARGE).length * 8
  const bytes = Buffer.alloc(hashesAt + 2 * OID_BYTES)
  SIGNATURE.copy(bytes)
  const upTo = new Uint32Array(256)
  let large = 0
  const [from, to] = [wordsOf(oids), wordsOf(bytes)]
  orderOfIds(oids, count).forEach((entry, position) => {
    upTo[oids[entry * OID_BYTES] ?? 0] = position + 1
    for (let at = 0; at < OID_BYTES; at += 4)
      to.setInt32(OIDS_AT + position * OID_BYTES + at, from.getInt32(entry * OID_BYTES + at))
    to.setUint32(checksumsAt + position * 4, checksums[entry] ?? 0)
    const offset = offsets[entry] ?? 0
    to.setUint32(checksumsAt + (count + position) * 4, offset < LARGE ? offset : LARGE + large)
    if (offset >= LARGE) bytes.writeBigUInt64BE(BigInt(offset), largeAt + large++ * 8)
  })
  for (let byte = 0, total = 0; byte < 256; byte++) {
    total = Math.max(total, upTo[byte] ?? 0)
    bytes.writeUInt32BE(total, SIGNATURE.length + byte * 4)
  }
  packHash.copy(bytes, hashesAt)
  crypto()
    .createHash('sha1')
    .update(bytes.subarray(0, -OID_BYTES))
    .digest()
    .copy(bytes, hashesAt + OID_BYTES)
  return bytes
}
