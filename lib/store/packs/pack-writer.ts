import { closeSync, fsyncSync, openSync, readSync, renameSync, writeFileSync, writeSync } from 'node:fs'
import { crypto } from '../../config/digest.ts'
import { storePath } from '../../config/paths.ts'
import { inFolder, PRIVATE_FILE, removeFile, replaceFile, uniqueName } from '../../config/private-files.ts'
import { zlib } from '../read-object.ts'
import { deflated, encodeEntryHead, OFFSET_DELTA, TYPE_CODES } from './pack-entry.ts'
import { encodePackIndex, OID_BYTES, type PackEntries } from './pack-index.ts'

export const PACK_HEAD_BYTES = 12
const { crc32 } = zlib()
const BUFFER_BYTES = 1024 * 1024

export function packPath(...names: string[]): string {
  return storePath('objects', 'pack', ...names)
}

export function syncFolder(path: string): void {
  const descriptor = openSync(path, 'r')
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** Writes one pack. Each `add` gives the entry's offset, by which a later delta names it. */
export class PackWriter {
  private readonly draft = packPath(`tmp_pack_${uniqueName()}`)
  private readonly descriptor = inFolder(this.draft, () => openSync(this.draft, 'wx+', PRIVATE_FILE))
  private readonly entries: PackEntries = {
    oids: Buffer.allocUnsafe(1024 * OID_BYTES),
    offsets: [],
    checksums: [],
  }
  private buffer = Buffer.allocUnsafe(BUFFER_BYTES)
  private buffered = PACK_HEAD_BYTES
  private size = PACK_HEAD_BYTES

  add(oid: Buffer, type: string, content: Buffer): number {
    return this.addEntry(oid, encodeEntryHead(TYPE_CODES[type] ?? 0, content.length), deflated(content))
  }

  addDelta(oid: Buffer, baseOffset: number, size: number, stream: Buffer): number {
    return this.addEntry(oid, encodeEntryHead(OFFSET_DELTA, size, this.size - baseOffset), stream)
  }

  addEntry(oid: Buffer, head: readonly number[], rest: Buffer, knownChecksum?: number): number {
    const { entries } = this
    const length = head.length + rest.length
    if (this.buffered + length > this.buffer.length) this.flush()
    if (length > this.buffer.length) this.buffer = Buffer.allocUnsafe(length)
    const start = this.buffered
    for (const byte of head) this.buffer[this.buffered++] = byte
    this.buffer.set(rest, this.buffered)
    this.buffered += rest.length

    const oidAt = entries.offsets.length * OID_BYTES
    if (oidAt === entries.oids.length) entries.oids = Buffer.concat([entries.oids], oidAt * 2)
    entries.oids.set(oid, oidAt)
    entries.checksums.push(
      knownChecksum ?? crc32(new Uint8Array(this.buffer.buffer, this.buffer.byteOffset + start, length)),
    )
    entries.offsets.push(this.size)
    this.size += length
    return this.size - length
  }

  /** Durable once this returns. Gives its name, unless it is empty. Git sees a pack by its index, so that goes last. */
  finish(): string | undefined {
    if (this.entries.offsets.length === 0) return undefined
    this.flush()
    const head = Buffer.from('PACK\0\0\0\x02\0\0\0\0', 'latin1')
    head.writeUInt32BE(this.entries.offsets.length, 8)
    writeSync(this.descriptor, head, 0, head.length, 0)
    const hash = crypto().createHash('sha1')
    for (
      let at = 0, count;
      (count = readSync(this.descriptor, this.buffer, 0, this.buffer.length, at)) > 0;
      at += count
    )
      hash.update(this.buffer.subarray(0, count))
    const digest = hash.digest()
    writeFileSync(this.descriptor, digest)
    fsyncSync(this.descriptor)
    const name = `pack-${digest.toString('hex')}`
    renameSync(this.draft, packPath(`${name}.pack`))
    replaceFile(packPath(`${name}.idx`), encodePackIndex(this.entries, digest), { durable: true })
    syncFolder(packPath())
    return name
  }

  close(): void {
    closeSync(this.descriptor)
    removeFile(this.draft)
  }

  private flush(): void {
    writeFileSync(this.descriptor, this.buffer.subarray(0, this.buffered))
    this.buffered = 0
  }
}

export async function writePack(fill: (pack: PackWriter) => Promise<void>): Promise<string | undefined> {
  const pack = new PackWriter()
  try {
    await fill(pack)
    return pack.finish()
  } finally {
    pack.close()
  }
}
