// What git has done to a worktree since the last look. The files of other commits are nobody's edits.
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readBytes, readText } from '../../config/private-files.ts'
import { tryGit } from '../../project/git.ts'
import type { Repository } from './private-index.ts'

export interface HeadMark {
  /** How long it was: in bytes, or with reftable in steps. */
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

type Step = [from: string | undefined, to: string, action: string]

const STEP = /^(\w+) (\w+) [^\t\n]*\t([^:\n]*)/gm

/** Then the reflog is no file of lines, and git must be asked. */
const usesReftable = (gitDir: string): boolean => existsSync(join(gitDir, 'reftable'))

export function markHead({ root, gitDir }: Repository): HeadMark {
  return {
    reflog: usesReftable(gitDir)
      ? Number(tryGit(root, ['rev-list', '--walk-reflogs', '--count', 'HEAD', '--']) ?? 0)
      : (statSync(join(gitDir, 'logs/HEAD'), { throwIfNoEntry: false })?.size ?? 0),
    merging: readText(join(gitDir, 'MERGE_HEAD')),
  }
}

function stepsInFile(gitDir: string, start: number, end: number): Step[] {
  const lines = readBytes(join(gitDir, 'logs/HEAD'))?.toString('utf8', start, end) ?? ''
  return Array.from(lines.matchAll(STEP), ([, from = '', to = '', action = '']) => [
    /^0+$/.test(from) ? undefined : from,
    to,
    action,
  ])
}

/** Git says only where each step led, so the one before says where it began. */
function stepsInReftable(root: string, start: number, end: number): Step[] {
  const log = tryGit(root, ['log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', 'HEAD', '--'])
  const entries = [...(log ?? '').matchAll(/^(\w+) ([^:\n]*)/gm)].toReversed()
  return entries
    .map(([, to = '', action = ''], at): Step => [entries[at - 1]?.[1], to, action])
    .slice(start, end)
}

/** Oldest first. Undefined unless git has put files in place, since otherwise the files themselves say it all. */
export function movesBetween(
  { root, gitDir }: Repository,
  then: HeadMark,
  now: HeadMark,
): Move[] | undefined {
  const read = (): Step[] =>
    usesReftable(gitDir)
      ? stepsInReftable(root, then.reflog, now.reflog)
      : stepsInFile(gitDir, then.reflog, now.reflog)
  const moves = (now.reflog > then.reflog ? read() : []).flatMap(([from, to, action]): Move[] => {
    const isSwitch =
      action === 'commit (merge)'
        ? !then.merging
        : /^(?:checkout|pull|merge|rebase)/.test(action) && !action.endsWith('(continue)')
    // A reset may leave every file as it is.
    return from === to || action === 'reset' ? [] : [{ from, to, isSwitch }]
  })
  return now.merging !== then.merging || moves.some(({ isSwitch }) => isSwitch) ? moves : undefined
}
