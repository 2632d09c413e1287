import { codeOf } from '../config/errors.ts'
import { decodeRecord, type Decoded } from './decode-record.ts'
import { HOUR_DEPTH, RECORD_FILE } from './layout.ts'
import { MISSING_OBJECT, readObject, readTree, rootTreeOf, type Tree } from './read-object.ts'
import type { Tips } from './refs.ts'

const BATCH = 500

/** Records were taken away or changed, so what was derived from the earlier tips is void. */
export class HistoryRewritten extends Error {}

export interface Found {
  /** The name and the tree of the record's folder. */
  folder: string
  tree: string
  decoded: Decoded
}

async function readFolder(folder: string, tree: string): Promise<Found> {
  try {
    const file = (await readTree(tree)).get(RECORD_FILE)
    if (file) return { folder, tree, decoded: await decodeRecord(await readObject(file.oid)) }
    return { folder, tree, decoded: { status: 'unreadable', reason: `it has no ${RECORD_FILE}` } }
  } catch (error) {
    const code = codeOf(error)
    if (code !== MISSING_OBJECT && !code?.startsWith('Z_')) throw error
    return { folder, tree, decoded: { status: 'unreadable', reason: 'its object is missing or damaged' } }
  }
}

/** An earlier tip's objects are gone once a rewrite has been pruned. */
async function fromEarlier<T>(reading: Promise<T>): Promise<T> {
  try {
    return await reading
  } catch (error) {
    throw codeOf(error) === MISSING_OBJECT ? new HistoryRewritten() : error
  }
}

async function* addedUnder(
  before: string | undefined,
  after: string | undefined,
  depth: number,
): AsyncGenerator<Found[]> {
  const [earlier, later]: [Tree, Tree] = await Promise.all([fromEarlier(readTree(before)), readTree(after)])
  for (const [name, { oid }] of earlier) {
    const now = later.get(name)
    if (!now || (depth === HOUR_DEPTH && now.oid !== oid)) throw new HistoryRewritten()
  }
  const changed = [...later].filter(([name, { oid, isTree }]) => isTree && earlier.get(name)?.oid !== oid)
  if (depth < HOUR_DEPTH) {
    for (const [name, { oid }] of changed) yield* addedUnder(earlier.get(name)?.oid, oid, depth + 1)
    return
  }
  for (let start = 0; start < changed.length; start += BATCH) {
    yield await Promise.all(
      changed.slice(start, start + BATCH).map(([name, { oid }]) => readFolder(name, oid)),
    )
  }
}

/** The records that a project gained between two sets of tips, in batches. Costs what changed, not the history. */
export async function* recordsAdded(before: Tips, after: Tips): AsyncGenerator<Found[]> {
  for (const ref of Object.keys({ ...before, ...after })) {
    if (before[ref] === after[ref]) continue
    yield* addedUnder(await fromEarlier(rootTreeOf(before[ref])), await rootTreeOf(after[ref]), 0)
  }
}
