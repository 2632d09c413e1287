import { PackFile } from './pack-file.ts'
import { OID_BYTES, type PackEntries } from './pack-index.ts'

/** Writes one pack of new objects. Adding one gives its offset, by which a later delta names it. */
export class PackWriter {
  private readonly file = new PackFile()
  private readonly entries: PackEntries = {
    oids: Buffer.allocUnsafe(1024 * OID_BYTES),
    offsets: [],
    checksums: [],
  }

  add(oid: Buffer, type: string, content: Uint8Array): number {
    return this.list(oid, this.file.size, this.file.add(type, content))
  }

  addDelta(oid: Buffer, baseOffset: number, delta: Uint8Array): number {
    return this.list(oid, this.file.size, this.file.addDelta(baseOffset, delta))
  }

  finish(): Promise<string | undefined> {
    return this.file.finish(this.entries)
  }

  close(): void {
    this.file.close()
  }

  private list(oid: Buffer, offset: number, checksum: number): number {
    const { entries } = this
    const oidAt = entries.offsets.length * OID_BYTES
    if (oidAt === entries.oids.length) entries.oids = Buffer.concat([entries.oids], oidAt * 2)
    entries.oids.set(oid, oidAt)
    entries.checksums.push(checksum)
    entries.offsets.push(offset)
    return offset
  }
}

export async function writePack(fill: (pack: PackWriter) => Promise<void>): Promise<string | undefined> {
  const pack = new PackWriter()
  try {
    await fill(pack)
    return await pack.finish()
  } finally {
    pack.close()
  }
}
