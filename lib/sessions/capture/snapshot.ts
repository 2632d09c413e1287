// Finding the changes that no edit tool reported.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../../schemas/limits.ts'
import { log } from '../../config/log.ts'
import { dataHome } from '../../config/paths.ts'
import { readBytes } from '../../config/private-files.ts'
import { readContent, signatureOf, statOf, unread } from './content.ts'
import type { Change } from './record-edit.ts'
import type { Worktree } from './worktree.ts'

/** What a baseline copies of uncommitted files. Past this, a file's first change has no "before". */
const BASELINE_BYTES = 256 * 2 ** 20

const reflogOf = ({ repository }: Worktree): string => join(repository?.gitDir ?? '', 'logs/HEAD')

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
  worktree.baseline = { reflog: statSync(reflogOf(worktree), { throwIfNoEntry: false })?.size ?? 0 }
}

/** Whether git has put other commits' files in place. Those are nobody's edits, and there may be thousands. */
export function hasSwitchedCommits(worktree: Worktree): boolean {
  const { baseline } = worktree
  const size = statSync(reflogOf(worktree), { throwIfNoEntry: false })?.size ?? 0
  if (!baseline || size === baseline.reflog) return false
  const moves = readBytes(reflogOf(worktree))?.toString('utf8', baseline.reflog) ?? ''
  baseline.reflog = size
  // One command may switch, edit and commit, and then the edit must not be missed.
  return /^(\w+) (?!\1)[^\t]*\t(?:checkout|pull|merge|rebase)/m.test(moves) && !/\tcommit/.test(moves)
}

/** The files that git sees as uncommitted now, whatever the private index says. */
export function uncommittedFiles(worktree: Worktree): Set<string> {
  return new Set(differingFiles({ root: worktree.root, index: worktree.currentIndex() }).keys())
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

/** Calls `record` for each file that differs, or `defer` when it was written after the event that is being recorded. */
export async function compareFiles(
  worktree: Worktree,
  sightings: readonly Sighting[],
  at: number,
  { record, defer }: { record: (change: Change) => Promise<void>; defer: (path: string) => void },
): Promise<void> {
  let recorded = 0
  for (const { path, isTracked } of sightings) {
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
