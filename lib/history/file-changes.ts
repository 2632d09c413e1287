// How each file of a post differs from its previous version.
import type { Item, SideFile } from '../../schemas/records.ts'
import { encodingOf } from '../../schemas/text-encoding.ts'
import { sourceOfSideFile } from '../feed/history-rows.ts'
import { filesOfItem } from '../feed/item-files.ts'
import { readThreads, type Thread } from '../feed/thread.ts'
import { versionsOf } from '../feed/versions.ts'
import { diffLines } from '../media/line-diff.ts'
import { readWholeFile } from '../store/read-file.ts'
import { coversItem, type Filter } from './filter.ts'

export interface FileChange {
  item: string
  path: string
  version: number
  size: number
  /** Absent for a file that is new. */
  before?: { path: string; version: number; size: number }
  /** Only `text` comes with a patch. */
  state: 'text' | 'binary' | 'unchanged' | 'pruned' | 'too large'
  added?: number
  removed?: number
  /** The hunks of a unified diff. */
  patch?: string[]
}

interface Shown {
  thread: Thread
  item: Item
  version: number
}

/** One file of a shown item. */
interface Side extends Shown {
  file: SideFile
  path: string
}

const MAX_TEXT_BYTES = 2 ** 20

/** With the newest earlier version that this reader may see. */
function withPrevious(thread: Thread, item: Item): [Shown, Shown?] {
  const versions = item.series ? versionsOf(thread.index, item.series) : []
  const version = versions.find((one) => one.item === item.id)?.number ?? 1
  for (const earlier of versions.slice(0, version - 1).toReversed()) {
    const [other] = readThreads(thread.index, [earlier.post])
    const previous = other?.post.items.find(({ id }) => id === earlier.item)
    if (other && previous)
      return [
        { thread, item, version },
        { thread: other, item: previous, version: earlier.number },
      ]
  }
  return [{ thread, item, version }]
}

/** A clip's frames are one thing to a reader, so they are one file here. */
function sidesOf(shown: Shown): Side[] {
  const { item } = shown
  const files = filesOfItem(item)
  if (item.kind === 'frames') {
    const size = files.reduce((sum, file) => sum + file.size, 0)
    const sha256 = files.map((file) => file.sha256).join()
    return [{ ...shown, file: { ...files[0], size, sha256 }, path: item.source ?? item.name }]
  }
  return files.map((file, position) => ({
    ...shown,
    file,
    path: sourceOfSideFile(item, file.path) ?? (position === 0 ? (item.source ?? item.name) : file.path),
  }))
}

function mayBeText({ item }: Side): boolean {
  return item.kind === 'text' || item.kind === 'html' || item.mime === 'image/svg+xml'
}

async function textOf({ thread, file }: Side): Promise<string | undefined> {
  const bytes = await readWholeFile({ tree: thread.tree, entry: file.entry })
  const text = new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes)
  return text.includes('\0') ? undefined : text
}

async function compare(now: Side, earlier: Side | undefined): Promise<FileChange> {
  const sides = earlier ? [now, earlier] : [now]
  const about = {
    item: now.item.id,
    path: now.path,
    version: now.version,
    size: now.file.size,
    before: earlier && { path: earlier.path, version: earlier.version, size: earlier.file.size },
  }
  if (now.file.sha256 === earlier?.file.sha256) return { ...about, state: 'unchanged' }
  if (!sides.every(mayBeText)) return { ...about, state: 'binary' }
  if (sides.some(({ thread, file }) => thread.pruned?.includes(file.entry)))
    return { ...about, state: 'pruned' }
  if (sides.some(({ file }) => file.size > MAX_TEXT_BYTES)) return { ...about, state: 'too large' }
  const [after, before] = [await textOf(now), earlier ? await textOf(earlier) : '']
  if (after === undefined || before === undefined) return { ...about, state: 'binary' }
  const diff = diffLines(before, after)
  if (!diff) return { ...about, state: 'too large' }
  return { ...about, state: 'text', added: diff.added, removed: diff.removed, patch: diff.patch }
}

/** Each file that the filter covers. A side file that stayed the same is left out. */
export async function fileChanges(thread: Thread, filter: Filter): Promise<FileChange[]> {
  const changes: FileChange[] = []
  for (const item of thread.post.items.filter((one) => coversItem(filter, one))) {
    const [shown, previous] = withPrevious(thread, item)
    const earlier = previous ? sidesOf(previous) : []
    for (const [position, side] of sidesOf(shown).entries()) {
      const isOwn = position === 0
      if (filter.coversPath?.(side.path) === false && item.kind !== 'frames') continue
      const change = await compare(
        side,
        isOwn ? earlier[0] : earlier.find(({ file }) => file.path === side.file.path),
      )
      if (isOwn || change.state !== 'unchanged') changes.push(change)
    }
  }
  return changes
}
