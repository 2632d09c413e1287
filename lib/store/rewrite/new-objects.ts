import { crypto } from '../../config/digest.ts'
import { deflated, encodeDelta } from '../packs/pack-entry.ts'
import type { PackWriter } from '../packs/pack-writer.ts'

const { hash } = crypto()

/** Git's own default. */
const MAX_DELTA_DEPTH = 50

/** The objects that a rewrite makes, each written to its pack once. */
export class NewObjects {
  private readonly pack: PackWriter
  private readonly written = new Set<string>()
  private readonly latest = new Map<object, { content: Buffer; offset: number; depth: number }>()
  private scratch = Buffer.allocUnsafe(4096)

  constructor(pack: PackWriter) {
    this.pack = pack
  }

  addCommit(content: Buffer): string {
    return this.once('commit', content, (oid) => this.pack.add(oid, 'commit', content))
  }

  /** It is stored as a change to the last tree of the same `path`. */
  addTree(content: Buffer, path: object): string {
    return this.once('tree', content, (oid) => {
      const base = this.latest.get(path)
      const delta = base && base.depth < MAX_DELTA_DEPTH ? encodeDelta(base.content, content) : content
      const isDelta = base && delta.length < content.length
      const offset = isDelta
        ? this.pack.addDelta(oid, base.offset, delta.length, deflated(delta))
        : this.pack.add(oid, 'tree', content)
      this.latest.set(path, { content, offset, depth: isDelta ? base.depth + 1 : 0 })
    })
  }

  private once(type: string, content: Buffer, write: (oid: Buffer) => unknown): string {
    const head = `${type} ${content.length}\0`
    const length = head.length + content.length
    if (length > this.scratch.length) this.scratch = Buffer.allocUnsafe(length * 2)
    this.scratch.set(content, this.scratch.write(head, 'latin1'))
    const oid = hash('sha1', this.scratch.subarray(0, length))
    if (!this.written.has(oid)) write(Buffer.from(oid, 'hex'))
    this.written.add(oid)
    return oid
  }
}
