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
function formerBranches(commonDir: string, branch: string): string[] {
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

export interface FormerNames {
  branches: string[]
  /** Git keeps a linked worktree's own files under the name it was added by, through `git worktree move`. */
  folders: string[]
}

export function formerNames({ root, lane, branch }: Pick<Place, 'root' | 'lane' | 'branch'>): FormerNames {
  const { gitDir, commonDir } = findCheckout(root)
  return {
    branches: commonDir && branch ? formerBranches(commonDir, branch) : [],
    folders: gitDir && gitDir !== commonDir && basename(gitDir) !== lane ? [basename(gitDir)] : [],
  }
}

/** The lane under each name that it has had. A linked worktree's does not follow its branch. */
export function namesOfLane(place: Place): string[] {
  const { branches, folders } = formerNames(place)
  return [place.lane, ...(place.lane === place.branch ? branches : []), ...folders]
}
