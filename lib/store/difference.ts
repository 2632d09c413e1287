import { codeOf } from '../config/errors.ts'
import { decodeRecord, type Decoded } from './decode-record.ts'
import { HOUR_DEPTH, hourOf, RECORD_FILE } from './layout.ts'
import { MISSING_OBJECT, readObject, readTree, rootTreeOf, type Tree, type TreeEntry } from './read-object.ts'
import { isOwnRef, type Tips } from './refs.ts'

const BATCH = 500
/** A day's hours, so that git is not waited for once for each. */
const TREES_AT_ONCE = 24

/** Records were taken away or changed, so what was derived from the earlier tips is void. */
export class HistoryRewritten extends Error {}

/** A record's folder on one ref. */
export interface Folder {
  /** From the year down to its own name, which is the record's id. */
  path: readonly string[]
  tree: string
  ref: string
}

export interface Found {
  folder: string
  tree: string
  /** What the folder holds. */
  files: Tree
  fetched: boolean
  decoded: Decoded
}

/** A folder that was changed is in both. */
export interface Change {
  gone: Folder[]
  added: Folder[]
}

/** Removal finds a record by its id, so one that lies elsewhere must not be read at all. */
function inItsPlace(decoded: Decoded, path: readonly string[]): Decoded {
  if (decoded.status !== 'read') return decoded
  const { id } = decoded.record
  return [...hourOf(id), id].join('/') === path.join('/')
    ? decoded
    : { status: 'unreadable', reason: 'it is not in the folder that its id names' }
}

export async function readFolder({ path, tree, ref }: Folder): Promise<Found> {
  const found = { folder: path.at(-1) ?? '', tree, files: new Map() as Tree, fetched: !isOwnRef(ref) }
  try {
    found.files = await readTree(tree)
    const file = found.files.get(RECORD_FILE)
    if (!file) return { ...found, decoded: { status: 'unreadable', reason: `it has no ${RECORD_FILE}` } }
    return { ...found, decoded: inItsPlace(await decodeRecord(await readObject(file.oid)), path) }
  } catch (error) {
    const code = codeOf(error)
    if (code !== MISSING_OBJECT && !code?.startsWith('Z_')) throw error
    return { ...found, decoded: { status: 'unreadable', reason: 'its object is missing or damaged' } }
  }
}

/** Finds records' folders at one tip, reading each tree on the way once. */
export function folderFinder(
  ref: string,
  tip: string | undefined,
): (id: string) => Promise<Folder | undefined> {
  const trees = new Map<string, Tree>()
  let root: string | undefined
  return async (id) => {
    const path = [...hourOf(id), id]
    let tree = (root ??= await rootTreeOf(tip))
    for (const name of path) {
      if (!tree) return undefined
      if (!trees.has(tree)) trees.set(tree, await readTree(tree))
      const entry: TreeEntry | undefined = trees.get(tree)?.get(name)
      tree = entry?.isTree ? entry.oid : undefined
    }
    return tree ? { path, tree, ref } : undefined
  }
}

/** An earlier tip's objects are gone once a rewrite has been swept. */
async function fromEarlier<T>(reading: Promise<T>): Promise<T> {
  try {
    return await reading
  } catch (error) {
    throw codeOf(error) === MISSING_OBJECT ? new HistoryRewritten() : error
  }
}

function readBoth(before: string | undefined, after: string | undefined): Promise<[Tree, Tree]> {
  return Promise.all([fromEarlier(readTree(before)), readTree(after)])
}

async function* changesUnder(
  [earlier, later]: [Tree, Tree],
  ref: string,
  path: readonly string[],
  walked: Set<string>,
): AsyncGenerator<Change> {
  const change: Change = { gone: [], added: [] }
  const below: { name: string; was?: string; is?: string }[] = []
  for (const name of new Set([...earlier.keys(), ...later.keys()])) {
    const [was, is] = [earlier.get(name), later.get(name)].map((entry) =>
      entry?.isTree ? entry.oid : undefined,
    )
    if (was === is) continue
    if (path.length < HOUR_DEPTH) {
      // Ids make every folder of ours differ. A few trees that name one another would stand for millions.
      if (!walked.has(`${was} ${is}`)) below.push({ name, was, is })
      walked.add(`${was} ${is}`)
    } else {
      if (was) change.gone.push({ path: [...path, name], tree: was, ref })
      if (is) change.added.push({ path: [...path, name], tree: is, ref })
    }
  }
  if (path.length === HOUR_DEPTH) yield change
  while (below.length > 0) {
    const reading = below
      .splice(0, TREES_AT_ONCE)
      .map(async ({ name, was, is }) => ({ name, trees: await readBoth(was, is) }))
    for (const { name, trees } of await Promise.all(reading))
      yield* changesUnder(trees, ref, [...path, name], walked)
  }
}

/** How a project's folders differ between two sets of tips, an hour at a time. Costs what changed, not the history. */
export async function* changesBetween(before: Tips, after: Tips): AsyncGenerator<Change> {
  for (const ref of Object.keys({ ...before, ...after })) {
    if (before[ref] === after[ref]) continue
    const roots = await readBoth(await fromEarlier(rootTreeOf(before[ref])), await rootTreeOf(after[ref]))
    yield* changesUnder(roots, ref, [], new Set())
  }
}

/** The records that a project gained, in batches. Throws `HistoryRewritten` if it also lost any. */
export async function* recordsAdded(before: Tips, after: Tips): AsyncGenerator<Found[]> {
  let waiting: Folder[] = []
  for await (const { gone, added } of changesBetween(before, after)) {
    if (gone.length > 0) throw new HistoryRewritten()
    waiting = waiting.concat(added)
    while (waiting.length >= BATCH) yield await Promise.all(waiting.splice(0, BATCH).map(readFolder))
  }
  if (waiting.length > 0) yield await Promise.all(waiting.map(readFolder))
}
