// Finding the changes that no edit tool reported.
import { extname, join } from 'node:path'
import { LIMITS } from '../../../schemas/limits.ts'
import { log } from '../../config/log.ts'
import { dataHome } from '../../config/paths.ts'
import { readContent, signatureOf, statOf, unread } from './content.ts'
import { markHead, movesBetween } from './head-moves.ts'
import type { Change } from './record-edit.ts'
import type { Worktree } from './worktree.ts'

/** What a baseline copies of uncommitted files. Past this, a file's first change has no "before". */
const BASELINE_BYTES = 256 * 2 ** 20

/** By path, whether git's index has it. */
function differingFiles({ index, root }: Pick<Worktree, 'index' | 'root'>): Map<string, boolean> {
  const { tracked = [], untracked = [] } = index?.differences() ?? {}
  if (tracked.length + untracked.length > LIMITS.snapshotFiles)
    throw new Error(
      `Over ${LIMITS.snapshotFiles} files in ${root} are neither committed nor ignored, so shell edits are not recorded.`,
    )
  const files = [
    ...tracked.map((path) => [path, true] as const),
    ...untracked.map((path) => [path, false] as const),
  ]
  return new Map(files.filter(([path]) => !join(root, path).startsWith(`${dataHome()}/`)))
}

/** Takes the files as they were at that time for the starting point. One that has changed since is left to be found. */
export function takeBaseline(worktree: Worktree, at: number): void {
  const earlier = new Map(worktree.files)
  worktree.baseline = undefined
  worktree.files.clear()
  worktree.index?.renew()
  let room = BASELINE_BYTES
  for (const path of differingFiles(worktree).keys()) {
    const absolute = join(worktree.root, path)
    const [stats, known] = [statOf(absolute), earlier.get(path)]
    if (!stats) worktree.remember(path, undefined)
    else if (known?.signature === signatureOf(stats) || stats.ctimeMs > at) {
      if (known) worktree.files.set(path, known)
    } else {
      const content = room > 0 ? readContent(absolute, stats) : unread(absolute, stats)
      room -= stats.size > LIMITS.editedFileBytes ? 0 : stats.size
      worktree.remember(path, content, signatureOf(stats))
    }
  }
  worktree.baseline = worktree.repository && markHead(worktree.repository)
}

/**
 * One command may switch, edit, commit and switch back, so its commits are recorded from git, and not from the files.
 * Gives the files that are uncommitted now, which alone may hold further edits. Undefined when nothing was switched.
 */
export async function followSwitches(
  worktree: Worktree,
  record: (change: Change) => Promise<void>,
): Promise<Set<string> | undefined> {
  const { repository, index, baseline } = worktree
  if (!repository || !index || !baseline) return undefined
  worktree.baseline = markHead(repository)
  const moves = movesBetween(repository, baseline, worktree.baseline)
  if (!moves) return undefined
  const placedBy = new Map<string, string>()
  const catchUp = (path: string): void => {
    if (placedBy.has(path)) worktree.remember(path, index.contentOf(path, placedBy.get(path)))
    placedBy.delete(path)
  }
  let room: number = LIMITS.changesPerSnapshot
  for (const { from, to, isSwitch } of moves) {
    for (const path of index.pathsChanged(from, to)) {
      if (isSwitch || room-- <= 0) {
        placedBy.set(path, to)
        continue
      }
      catchUp(path)
      const [before, after] = [worktree.contentOf(path), index.contentOf(path, to)]
      // Git may have changed the line endings of what was seen already.
      const isSame = before?.wording
        ? before.wording === after?.wording
        : before?.identity === after?.identity
      if (isSame) continue
      await record({ path, before, after })
      worktree.remember(path, after, undefined, before)
    }
  }
  const uncommitted = new Set(differingFiles({ root: worktree.root, index: worktree.currentIndex() }).keys())
  uncommitted.forEach(catchUp)
  return uncommitted
}

export interface Sighting {
  path: string
  isTracked: boolean
}

/** Those that may have changed since they were last seen. */
export function suspects(worktree: Worktree): Sighting[] {
  const differing = differingFiles(worktree)
  return [...new Set([...differing.keys(), ...worktree.files.keys()])].flatMap((path) => {
    const [stats, known] = [statOf(join(worktree.root, path)), worktree.files.get(path)]
    const isTracked = differing.get(path) ?? false
    const mayDiffer = stats
      ? differing.has(path) && known?.signature !== signatureOf(stats)
      : known
        ? known.version
        : isTracked
    return mayDiffer ? [{ path, isTracked }] : []
  })
}

/** So that a folder of generated files does not crowd out the edit that was made with them. */
function loneFilesFirst(sightings: readonly Sighting[]): readonly Sighting[] {
  if (sightings.length <= LIMITS.changesPerSnapshot) return sightings
  const kindOf = ({ path }: Sighting): string => `${path.slice(0, path.indexOf('/') + 1)} ${extname(path)}`
  const counts = new Map<string, number>()
  for (const kind of sightings.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1)
  return sightings.toSorted((a, b) => (counts.get(kindOf(a)) ?? 0) - (counts.get(kindOf(b)) ?? 0))
}

/** Calls `record` for each file that differs, or `defer` when it was written after the event that is being recorded. */
export async function compareFiles(
  worktree: Worktree,
  sightings: readonly Sighting[],
  at: number,
  { record, defer }: { record: (change: Change) => Promise<void>; defer: (path: string) => void },
): Promise<void> {
  let recorded = 0
  for (const { path, isTracked } of loneFilesFirst(sightings)) {
    const absolute = join(worktree.root, path)
    const stats = statOf(absolute)
    const hasRoom = recorded < LIMITS.changesPerSnapshot
    const after = stats && (hasRoom ? readContent(absolute, stats) : unread(absolute, stats))
    // After the read, so that a write which was under way is noticed.
    if ((statOf(absolute)?.ctimeMs ?? 0) > at) {
      defer(path)
      continue
    }
    const before = hasRoom ? worktree.contentOf(path, isTracked) : undefined
    if (before?.identity !== after?.identity && recorded++ < LIMITS.changesPerSnapshot)
      await record({ path, before, after })
    worktree.remember(path, after, stats && signatureOf(stats), before)
  }
  if (recorded > LIMITS.changesPerSnapshot)
    log(
      'recording changes',
      `${recorded} files changed at once in ${worktree.root}. The first ${LIMITS.changesPerSnapshot} were recorded.`,
    )
}
