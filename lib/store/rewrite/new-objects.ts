import { crypto } from '../../config/digest.ts'
import { deflated, encodeDelta } from '../packs/pack-entry.ts'
import type { PackWriter } from '../packs/pack-writer.ts'

const { hash } = crypto()

/** Git's own default. */
const MAX_DELTA_DEPTH = 50
/** A tree of one or two entries, as a root is, is no larger than a delta. */
const DELTA_FROM_BYTES = 64

/** The objects that a rewrite makes, each written to its pack once. */
export class NewObjects {
  private readonly pack: PackWriter
  private readonly trees = new Set<string>()
  private readonly latest = new Map<object, { content: Buffer; offset: number; depth: number }>()
  private scratch = Buffer.allocUnsafe(4096)

  constructor(pack: PackWriter) {
    this.pack = pack
  }

  addCommit(text: string): string {
    const content = Buffer.from(text, 'latin1')
    const oid = this.idOf('commit', content)
    this.pack.add(Buffer.from(oid, 'hex'), 'commit', content)
    return oid
  }

  /** It is stored as a change to the last tree of the same `path`. */
  addTree(content: Buffer, path: object): string {
    const oid = this.idOf('tree', content)
    if (this.trees.size === this.trees.add(oid).size) return oid
    const [bytes, base] = [Buffer.from(oid, 'hex'), this.latest.get(path)]
    const isDelta = base && base.depth < MAX_DELTA_DEPTH && content.length >= DELTA_FROM_BYTES
    const delta = isDelta && encodeDelta(base.content, content)
    const offset = delta
      ? this.pack.addDelta(bytes, base.offset, delta.length, deflated(delta))
      : this.pack.add(bytes, 'tree', content)
    this.latest.set(path, { content, offset, depth: delta ? base.depth + 1 : 0 })
    return oid
  }

  private idOf(type: string, content: Buffer): string {
    const head = `${type} ${content.length}\0`
    const length = head.length + content.length
    if (length > this.scratch.length) this.scratch = Buffer.allocUnsafe(length * 2)
    for (let at = 0; at < head.length; at++) this.scratch[at] = head.charCodeAt(at)
    this.scratch.set(content, head.length)
    return hash('sha1', new Uint8Array(this.scratch.buffer, this.scratch.byteOffset, length))
  }
}
