// Whose work a commit is, among the sessions that share a clone.
import { isAlive, readSession, visitorsOf } from '../../handoff/sessions.ts'
import type { Ledger } from './ledger.ts'
import type { Look } from './look.ts'
import { isDuring, type Visit } from './watch.ts'

/** Longer than any command of an agent's runs in the foreground. */
const LONGEST_COMMAND_S = 900

export interface ShellStep {
  command: string
  output: string
}

/** Whole, since "Fix" by one session is not "Fix the cape" by another. */
function holdsSubject(command: string, subject: string): boolean {
  const followers = (opening: string): string[] => command.split(opening + subject).slice(1)
  return (
    ['"', "'", '\n'].flatMap(followers).some((rest) => /^["'\n]/.test(rest)) ||
    followers('-m ').some((rest) => /^(?:[\s;&|)]|$)/.test(rest))
  )
}

/** Git prints a new commit as `[branch 1a2b3c4]`, and a quiet command still holds its subject. */
export function witness(ledger: Ledger, session: string, { command, output }: ShellStep): void {
  const printed = [...output.matchAll(/\[[^[\]\n]{1,300} ([0-9a-f]{7,64})\] /g)].map(
    ([, start = '']) => start,
  )
  const commits = /\bcommit\b/.test(command)
  for (const commit of ledger.commits) {
    if (commit.witnessed || commit.at < ledger.lookedAt - LONGEST_COMMAND_S) continue
    const isQuoted = commits && commit.subject && holdsSubject(command, commit.subject)
    if (printed.some((start) => commit.sha.startsWith(start)) || isQuoted)
      Object.assign(commit, { session, witnessed: true })
  }
}

function isShared(root: string, session: string): boolean {
  return visitorsOf(root).some((id) => {
    const other = id === session ? undefined : readSession(id)
    return other?.root === root && isAlive(other)
  })
}

/** What is committed or merged in a session's worktree is its work, whoever typed the command. */
export function adopt(ledger: Ledger, { merges }: Look, session: string, visit: Visit): void {
  const merged = new Set(merges.flatMap((merge) => (isDuring(visit, merge, merge.to) ? [merge.branch] : [])))
  const strays = ledger.commits.filter(
    (commit) =>
      !commit.session &&
      (merged.has(commit.branch ?? '') || (!commit.isReplay && isDuring(visit, commit, commit.sha))),
  )
  if (strays.length > 0 && !isShared(visit.root, session))
    for (const commit of strays) commit.session = session
}
