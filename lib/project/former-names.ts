// What was shown on a branch or in a worktree stays with it when it is renamed. Git notes a branch's names in its log.
import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { tolerating } from '../config/errors.ts'
import { readBytes } from '../config/private-files.ts'
import { findCheckout } from './checkout.ts'
import type { Place } from './place.ts'

const RENAMED = '\tBranch: renamed refs/heads/'
/** A copy gets the log of its original, renames and all. */
const COPIED = '\tBranch: copied refs/heads/'

/** The latest first. A name that another branch has taken since is that branch's. */
export function formerBranches({ root, branch }: Place): string[] {
  const { commonDir } = findCheckout(root)
  if (!commonDir || !branch) return []
  const logOf = (name: string): string => join(commonDir, 'logs/refs/heads', name)
  const hasLog = (name: string): boolean | undefined =>
    tolerating(['ENOTDIR'], () => statSync(logOf(name), { throwIfNoEntry: false }))?.isFile()
  const log = readBytes(logOf(branch))
  if (!log?.includes(RENAMED)) return []
  const names = Array.from(
    log
      .subarray(log.lastIndexOf(COPIED) + 1)
      .toString()
      .matchAll(new RegExp(`${RENAMED}(\\S+)`, 'g')),
    ([, name = '']) => name,
  )
  return [...new Set(names.toReversed())].filter((name) => !hasLog(name))
}

/** The name that a linked worktree was added under, which git keeps for its own files through `git worktree move`. */
export function formerFolder({ root, lane }: Pick<Place, 'root' | 'lane'>): string[] {
  const { gitDir, commonDir } = findCheckout(root)
  return gitDir && gitDir !== commonDir && basename(gitDir) !== lane ? [basename(gitDir)] : []
}

/** The lane under each name that it has had. A linked worktree's does not follow its branch. */
export function namesOfLane(place: Place): string[] {
  return [place.lane, ...(place.lane === place.branch ? formerBranches(place) : []), ...formerFolder(place)]
}
