// What git has done to a worktree since the last look. The files of other commits are nobody's edits.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { readBytes, readText } from '../../config/private-files.ts'
import type { Repository } from './private-index.ts'

export interface HeadMark {
  /** How long that file was. */
  reflog: number
  /** The commits of a merge that has stopped at a conflict, which the reflog does not tell of. */
  merging?: string
}

export interface Move {
  /** Absent before the first commit. */
  from?: string
  to: string
  /** Git put the files in place. Otherwise it committed those that were there. */
  isSwitch: boolean
}

const MOVE = /^(\w+) (\w+) [^\t\n]*\t([^:\n]*)/gm

export function markHead({ gitDir }: Repository): HeadMark {
  return {
    reflog: statSync(join(gitDir, 'logs/HEAD'), { throwIfNoEntry: false })?.size ?? 0,
    merging: readText(join(gitDir, 'MERGE_HEAD')),
  }
}

/** Oldest first. Undefined unless git has put files in place, since otherwise the files themselves say it all. */
export function movesBetween({ gitDir }: Repository, then: HeadMark, now: HeadMark): Move[] | undefined {
  const lines = now.reflog > then.reflog ? readBytes(join(gitDir, 'logs/HEAD')) : undefined
  const entries = [...(lines?.toString('utf8', then.reflog, now.reflog) ?? '').matchAll(MOVE)]
  const moves = entries.flatMap(([, from = '', to = '', action = '']): Move[] => {
    const isSwitch =
      action === 'commit (merge)'
        ? !then.merging
        : /^(?:checkout|pull|merge|rebase)/.test(action) && !action.endsWith('(continue)')
    // A reset may leave every file as it is.
    return from === to || action === 'reset'
      ? []
      : [{ from: /^0+$/.test(from) ? undefined : from, to, isSwitch }]
  })
  return now.merging !== then.merging || moves.some(({ isSwitch }) => isSwitch) ? moves : undefined
}
