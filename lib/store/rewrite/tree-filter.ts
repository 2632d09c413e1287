// Takes doomed paths out of many trees. Only the trees on the way to them are read.
import { remembering } from '../../config/remembering.ts'
import { readObjects } from '../git.ts'
import { hourOf } from '../layout.ts'
import { OID_BYTES, writeOid } from '../packs/pack-index.ts'
import { isDoomedFile, type Doomed } from './doomed.ts'
import type { NewObjects } from './new-objects.ts'

const NOTHING = Buffer.alloc(0)

/** A tree that was seen at a step. */
interface Seen {
  step: Step
  oid: string
  /** What it becomes: null for nothing, and undefined until it is taken up. */
  outcome: string | null | undefined
}

/** A path at or above something doomed. */
class Step {
  readonly below = new Map<string, Step>()
  /** The last byte of each name below. */
  readonly endings = new Set<number>()
  part?: 'whole' | Set<string>
  /** History only grows, so a tree that was not seen lately will hardly come again. */
  readonly see = remembering((oid: string): Seen => ({ step: this, oid, outcome: undefined }))
}

/** An entry that goes, or whose tree is filtered in turn. */
interface Edit {
  start: number
  end: number
  tree: Seen | undefined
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
      edits.push({ start, end, tree: undefined })
    else if (step) edits.push({ start, end, tree: step.see(tree.toString('hex', nameEnd + 1, end)) })
  }
  return edits
}

/** In place. Undefined when nothing changes. */
function edited(tree: Buffer, edits: Edit[]): Buffer | undefined {
  let isChanged = false
  let length = tree.length
  for (const { start, end, tree: below } of edits.reverse()) {
    if (below && below.outcome === below.oid) continue
    isChanged = true
    if (below?.outcome) writeOid(tree, end - OID_BYTES, below.outcome)
    else {
      tree.copyWithin(start, end, length)
      length -= end - start
    }
  }
  if (!isChanged) return undefined
  return length === tree.length ? tree : tree.subarray(0, length)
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
    const seen = roots.map(this.root.see)
    await this.filterLevel(seen, objects)
    return seen.map(({ outcome }) => outcome ?? objects.addTree(NOTHING, this.root))
  }

  /** A level at a time, so that git is asked once for each depth and not once for each tree. */
  private async filterLevel(seen: readonly Seen[], objects: NewObjects): Promise<void> {
    const fresh = seen.filter((tree) => tree.outcome === undefined && (tree.outcome = tree.oid))
    if (fresh.length === 0) return
    const contents = await readObjects(fresh.map(({ oid }) => oid))
    const below: Seen[] = []
    const trees = fresh.map((tree, at) => {
      const content = contents[at]?.content ?? NOTHING
      const edits = editsOf(content, tree.step)
      for (const edit of edits) if (edit.tree) below.push(edit.tree)
      return { tree, content, edits }
    })
    await this.filterLevel(below, objects)
    for (const { tree, content, edits } of trees) {
      const result = edited(content, edits)
      if (result) tree.outcome = result.length > 0 ? objects.addTree(result, tree.step) : null
    }
  }
}
