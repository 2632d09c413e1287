// An entry's files: new ones from disk, and ones that the store has already, which are not copied.
import { basename } from 'node:path'
import type { Item, Post } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { gather } from '../feed/gather.ts'
import { storeItems } from '../feed/store-items.ts'
import { isPruned } from '../feed/thread.ts'
import type { Source } from '../media/sources.ts'
import { newId } from '../store/append.ts'
import { entryNamer } from '../store/layout.ts'
import { readTree, type Tree } from '../store/read-object.ts'
import type { ShownFile } from './proposal.ts'

/** A path as typed, or a file in the store. */
export type NamedFile = string | ShownFile

export interface Sides<File> {
  before: File[]
  after: File[]
  /** On neither side. */
  others: File[]
}

export interface StoredSides {
  items: Item[]
  before: string[]
  after: string[]
  from: NonNullable<Post['from']>
  /** Goes beside the record. */
  folder: Tree
}

export interface FoundSides extends Sides<Source | ShownFile> {
  leftOut: string[]
}

const isShown = (file: NamedFile | Source): file is ShownFile => typeof file !== 'string' && 'thread' in file

/** Checks every file, and stores none. */
export async function findSides(named: Sides<NamedFile>, root: string, fps?: number): Promise<FoundSides> {
  const pathsOf = (files: readonly NamedFile[]): string[] => files.filter((file) => typeof file === 'string')
  const [before, after, others] = [pathsOf(named.before), pathsOf(named.after), pathsOf(named.others)]
  // As a question's options, each side is gathered by itself and all count towards one post's limits.
  const options = [before, after].map((files) => ({ label: 'side', files }))
  const { of, leftOut } = await gather(
    { tags: [], files: others, questions: [{ text: 'sides', files: [], options }], fps },
    root,
  )
  const found = (files: readonly NamedFile[], paths: string[]): (Source | ShownFile)[] => {
    const fromDisk = of.get(paths) ?? []
    // In the order typed, which pairs the sides, unless a folder or a clip has changed the count.
    const rest = [...fromDisk]
    return fromDisk.length === paths.length
      ? files.flatMap((file) => (isShown(file) ? file : (rest.shift() ?? [])))
      : [...files.filter(isShown), ...fromDisk]
  }
  return {
    before: found(named.before, before),
    after: found(named.after, after),
    others: found(named.others, others),
    leftOut,
  }
}

/** `entry` is the one being corrected, whose files keep their ids and so their notes. Call it while writing. */
export async function storeSides(
  sides: Sides<Source | ShownFile>,
  root: string,
  entry?: string,
): Promise<StoredSides> {
  const all = [...sides.before, ...sides.after, ...sides.others]
  const fresh = await storeItems([...new Set(all.filter((file): file is Source => !isShown(file)))], root, [])
  const stored: StoredSides = { items: [], before: [], after: [], from: [], folder: new Map() }
  const nameEntry = entryNamer()
  const place = <File extends { entry: string }>(file: File, tree: Tree, name: string): File => {
    const [object, renamed] = [tree.get(file.entry), nameEntry(basename(name))]
    if (object) stored.folder.set(renamed, object)
    return { ...file, entry: renamed }
  }
  const ids = new Set<string>()
  for (const [position, file] of all.entries()) {
    const isKept = isShown(file) && file.thread.post.id === entry
    const [item, tree] = isShown(file)
      ? [file.item, await readTree(file.thread.tree)]
      : [fresh.items.get(file), fresh.files]
    if (!item) continue
    if (isShown(file) && !isKept) {
      if (isPruned(file.thread, item))
        throw new UserError(
          'pruned',
          `The bytes of ${oneLine(item.name)} (${item.id}) were pruned. Give its path instead.`,
        )
      stored.from.push({ post: file.thread.post.id, item: item.id })
    }
    const id = isKept && !ids.has(item.id) ? item.id : newId('item')
    ids.add(id)
    const sideFiles = item.sideFiles?.map((side) => place(side, tree, side.path))
    stored.items.push({
      ...place(item, tree, item.name),
      id,
      sideFiles,
      series: undefined,
      ownSeries: undefined,
    })
    if (position < sides.before.length) stored.before.push(id)
    else if (position < sides.before.length + sides.after.length) stored.after.push(id)
  }
  return stored
}
