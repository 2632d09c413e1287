import { crypto } from '../../config/digest.ts'
import { roomFor } from '../deflate.ts'
import { viewOf, writeDelta } from '../packs/pack-entry.ts'
import { OID_BYTES, writeOid } from '../packs/pack-index.ts'
import type { PackWriter } from '../packs/pack-writer.ts'

const { hash } = crypto()

/** Git's own default. */
const MAX_DELTA_DEPTH = 50
/** A tree of one or two entries, as a root is, is no larger than a delta. */
const DELTA_FROM_BYTES = 64
const HEAD_BYTES = 32

/** The objects that a rewrite makes, each written to its pack once. */
export class NewObjects {
  private readonly pack: PackWriter
  private readonly trees = new Set<string>()
  private readonly latest = new Map<object, { content: Buffer; offset: number; depth: number }>()
  private readonly oid = Buffer.allocUnsafe(OID_BYTES)
  /** An object's content is at `HEAD_BYTES`, so that what git hashes before it can be put there. */
  private scratch = Buffer.allocUnsafe(4096)

  constructor(pack: PackWriter) {
    this.pack = pack
  }

  addCommit(text: string): string {
    this.makeRoom(text.length)
    this.scratch.write(text, HEAD_BYTES, 'latin1')
    const oid = this.identify('commit', text.length)
    this.pack.add(this.oid, 'commit', viewOf(this.scratch, HEAD_BYTES, HEAD_BYTES + text.length))
    return oid
  }

  /** It is stored as a change to the last tree of the same `path`. */
  addTree(content: Buffer, path: object): string {
    this.makeRoom(content.length)
    this.scratch.set(content, HEAD_BYTES)
    const oid = this.identify('tree', content.length)
    if (this.trees.size === this.trees.add(oid).size) return oid
    const base = this.latest.get(path)
    const isDelta = base && base.depth < MAX_DELTA_DEPTH && content.length >= DELTA_FROM_BYTES
    const delta = isDelta && viewOf(this.scratch, 0, writeDelta(this.scratch, base.content, content))
    const offset = delta
      ? this.pack.addDelta(this.oid, base.offset, delta)
      : this.pack.add(this.oid, 'tree', content)
    this.latest.set(path, { content, offset, depth: delta ? base.depth + 1 : 0 })
    return oid
  }

  private makeRoom(bytes: number): void {
    if (roomFor(bytes) > this.scratch.length) this.scratch = Buffer.allocUnsafe(roomFor(bytes) * 2)
  }

  /** The id of what is in `scratch`. It is also left in `oid`. */
  private identify(type: string, length: number): string {
    const head = `${type} ${length}\0`
    const start = HEAD_BYTES - head.length
    for (let at = 0; at < head.length; at++) this.scratch[start + at] = head.charCodeAt(at)
    const oid = hash('sha1', viewOf(this.scratch, start, HEAD_BYTES + length))
    writeOid(this.oid, 0, oid)
    return oid
  }
}
