// The bytes of one new pack. Whoever fills it keeps the list of its entries.
import { closeSync, fsyncSync, openSync, readSync, renameSync, writeFileSync, writeSync } from 'node:fs'
import { crypto } from '../../config/digest.ts'
import { storePath } from '../../config/paths.ts'
import { inFolder, PRIVATE_FILE, removeFile, replaceFile, uniqueName } from '../../config/private-files.ts'
import { roomFor, writeDeflated } from '../deflate.ts'
import { syncToDisk } from '../object-files.ts'
import { zlib } from '../read-object.ts'
import { OFFSET_DELTA, REF_DELTA, TYPE_CODES, viewOf, writeEntryHead } from './pack-entry.ts'
import { encodePackIndex, type PackEntries } from './pack-index.ts'

const PACK_HEAD_BYTES = 12
const { crc32 } = zlib()
const BUFFER_BYTES = 1024 * 1024

export function packPath(...names: string[]): string {
  return storePath('objects', 'pack', ...names)
}

function syncFolder(path: string): void {
  const descriptor = openSync(path, 'r')
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

export class PackFile {
  /** The offset of the next entry, by which a later delta names it. */
  size = PACK_HEAD_BYTES
  private readonly draft = packPath(`tmp_pack_${uniqueName()}`)
  private readonly descriptor = inFolder(this.draft, () => openSync(this.draft, 'wx+', PRIVATE_FILE))
  private buffer = Buffer.allocUnsafe(BUFFER_BYTES)
  private buffered = PACK_HEAD_BYTES

  /** This and the deltas give the entry's checksum. */
  add(type: string, content: Uint8Array): number {
    this.makeRoom(content.length)
    const at = writeEntryHead(this.buffer, this.buffered, TYPE_CODES[type] ?? 0, content.length)
    return this.endEntry(writeDeflated(this.buffer, at, content))
  }

  addDelta(baseOffset: number, delta: Uint8Array): number {
    this.makeRoom(delta.length)
    const at = writeEntryHead(this.buffer, this.buffered, OFFSET_DELTA, delta.length, this.size - baseOffset)
    return this.endEntry(writeDeflated(this.buffer, at, delta))
  }

  /** A delta of another pack, without its head. `base` is an offset in this pack, or an id. */
  copyDelta(base: number | Buffer, size: number, stream: Uint8Array): number {
    this.makeRoom(stream.length)
    const { buffer, buffered } = this
    const at =
      typeof base === 'number'
        ? writeEntryHead(buffer, buffered, OFFSET_DELTA, size, this.size - base)
        : writeEntryHead(buffer, buffered, REF_DELTA, size)
    const streamAt = typeof base === 'number' ? at : at + base.copy(buffer, at)
    buffer.set(stream, streamAt)
    return this.endEntry(streamAt + stream.length)
  }

  /** An entry of another pack, as it lay there. */
  copyEntry(entry: Uint8Array): void {
    this.makeRoom(entry.length)
    this.buffer.set(entry, this.buffered)
    this.size += entry.length
    this.buffered += entry.length
  }

  /** Durable once this returns. Gives its name, unless it is empty. Git sees a pack by its index, so that goes last. */
  async finish(entries: PackEntries): Promise<string | undefined> {
    if (entries.offsets.length === 0) return undefined
    this.flush()
    const head = Buffer.from('PACK\0\0\0\x02\0\0\0\0', 'latin1')
    head.writeUInt32BE(entries.offsets.length, 8)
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
    const syncing = syncToDisk(this.descriptor)
    const index = encodePackIndex(entries, digest)
    await syncing
    const name = `pack-${digest.toString('hex')}`
    renameSync(this.draft, packPath(`${name}.pack`))
    replaceFile(packPath(`${name}.idx`), index, { durable: true })
    syncFolder(packPath())
    return name
  }

  close(): void {
    closeSync(this.descriptor)
    removeFile(this.draft)
  }

  private makeRoom(bytes: number): void {
    const room = roomFor(bytes)
    if (this.buffered + room > this.buffer.length) this.flush()
    if (room > this.buffer.length) this.buffer = Buffer.allocUnsafe(room)
  }

  private endEntry(end: number): number {
    const checksum = crc32(viewOf(this.buffer, this.buffered, end))
    this.size += end - this.buffered
    this.buffered = end
    return checksum
  }

  private flush(): void {
    writeFileSync(this.descriptor, this.buffer.subarray(0, this.buffered))
    this.buffered = 0
  }
}
