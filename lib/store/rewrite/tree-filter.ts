// Takes doomed paths out of many trees. Only the trees on the way to them are read.
import { readObjects } from '../git.ts'
import { hourOf } from '../layout.ts'
import { OID_BYTES } from '../packs/pack-index.ts'
import { isDoomedFile, type Doomed } from './doomed.ts'
import type { NewObjects } from './new-objects.ts'

const NOTHING = Buffer.alloc(0)

/** A path at or above something doomed. */
class Step {
  readonly below = new Map<string, Step>()
  /** The last byte of each name below. */
  readonly endings = new Set<number>()
  part?: 'whole' | Set<string>
  /** What each tree that was seen here became. Null for nothing. */
  readonly outcomes = new Map<string, string | null>()
}

/** An entry that goes, or whose tree is filtered by `step`. */
interface Edit {
  start: number
  end: number
  step?: Step
  oid: string
}

function editsOf(tree: Buffer, { below, endings, part }: Step): Edit[] {
  const edits: Edit[] = []
  for (let start = 0, end = 0; start < tree.length; start = end) {
    const isTree = tree[start] === 0x34
    const nameAt = start + (isTree ? '40000 ' : '100644 ').length
    let nameEnd = nameAt
    while (tree[nameEnd]) nameEnd++
    end = nameEnd + 1 + OID_BYTES
    // Most entries are of no concern, and making a string of each name would double the time.
    if (!part && !endings.has(tree[nameEnd - 1] ?? 0)) continue
    const name = tree.toString('utf8', nameAt, nameEnd)
    const step = isTree ? below.get(name) : undefined
    if (step?.part === 'whole' || (part instanceof Set && isDoomedFile(name, part)))
      edits.push({ start, end, oid: '' })
    else if (step) edits.push({ start, end, step, oid: tree.toString('hex', nameEnd + 1, end) })
  }
  return edits
}

/** The same buffer when nothing changes. */
function edited(tree: Buffer, edits: readonly Edit[]): Buffer {
  let result = tree
  let length = tree.length
  for (const { start, end, step, oid } of edits.toReversed()) {
    const outcome = step?.outcomes.get(oid)
    if (outcome === oid) continue
    if (result === tree) result = Buffer.from(tree)
    if (outcome) result.write(outcome, end - OID_BYTES, 'hex')
    else {
      result.copyWithin(start, end, length)
      length -= end - start
    }
  }
  return length === tree.length ? result : result.subarray(0, length)
}

export class TreeFilter {
  private readonly root = new Step()

  constructor(doomed: Doomed) {
    for (const [id, part] of doomed) {
      let step = this.root
      for (const name of [...hourOf(id), id]) {
        const next = step.below.get(name) ?? new Step()
        step.below.set(name, next)
        step.endings.add(name.charCodeAt(name.length - 1))
        step = next
      }
      step.part = part
    }
  }

  /** What these root trees become. */
  async filter(roots: readonly string[], objects: NewObjects): Promise<string[]> {
    await this.filterLevel(
      roots.map((oid) => ({ step: this.root, oid })),
      objects,
    )
    return roots.map((oid) => this.root.outcomes.get(oid) ?? objects.addTree(NOTHING, this.root))
  }

  /** A level at a time, so that git is asked once for each depth and not once for each tree. */
  private async filterLevel(seen: readonly Pick<Edit, 'step' | 'oid'>[], objects: NewObjects): Promise<void> {
    const fresh: { step: Step; oid: string }[] = []
    for (const { step, oid } of seen) {
      if (!step || step.outcomes.has(oid)) continue
      step.outcomes.set(oid, oid)
      fresh.push({ step, oid })
    }
    if (fresh.length === 0) return
    const contents = await readObjects(fresh.map(({ oid }) => oid))
    const trees = fresh.map(({ step, oid }, at) => {
      const content = contents[at]?.content ?? NOTHING
      return { step, oid, content, edits: editsOf(content, step) }
    })
    await this.filterLevel(
      trees.flatMap(({ edits }) => edits),
      objects,
    )
    for (const { step, oid, content, edits } of trees) {
      const result = edited(content, edits)
      if (result !== content) step.outcomes.set(oid, result.length > 0 ? objects.addTree(result, step) : null)
    }
  }
}
