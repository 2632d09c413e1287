// What this machine keeps of a project or a review outside the store, which no tombstone reaches.
import { forgetLedgersOf } from '../devlog/landing/ledger.ts'
import { forgetVisits } from '../devlog/landing/watch.ts'
import { forgetProjects, knownSessions, rootsOf } from '../handoff/sessions.ts'
import { forgetIssuesOf } from '../issues/state.ts'
import { forgetWorktree } from '../sessions/capture/worktree.ts'
import { forgetClearings } from '../sessions/edits/queue.ts'
import { forgetRoots, rootOfEdit } from '../sessions/edits/roots.ts'
import { newestEdits } from '../sessions/edits/edits.ts'
import { openSessions } from '../sessions/filing.ts'
import { projectOfKeptFiles, runsWithKeptFiles } from '../sessions/kept/review-fixes.ts'
import { sessionOfRun } from '../sessions/kept/reviews.ts'
import { readSession } from '../sessions/kept/sessions.ts'
import { eraseRuns } from '../stages/journal.ts'
import { idsOfProject } from '../store/aliases.ts'

/** The runs of reviews that keep files, among these sessions or in this project. */
export async function runsKeepingFiles(sessions: readonly string[], projectId?: string): Promise<string[]> {
  const index = projectId === undefined ? undefined : await openSessions(projectId)
  return runsWithKeptFiles().filter(
    (run) =>
      sessions.includes(sessionOfRun(run)) ||
      (index && (projectOfKeptFiles(run) === projectId || readSession(index, sessionOfRun(run)))),
  )
}

/** Call it while the project's edits can still be read. */
export async function forgetWorktreesOf(projectId: string): Promise<void> {
  const ids = idsOfProject(projectId)
  const edits = [...newestEdits([await openSessions(projectId)])]
  const places = new Map(edits.map((edit) => [`${edit.session} ${edit.lane}`, edit]))
  const roots = new Set([...rootsOf(ids), ...[...places.values()].flatMap((edit) => rootOfEdit(edit) ?? [])])
  for (const session of knownSessions()) forgetVisits(session, roots)
  for (const root of roots) forgetWorktree(root)
  forgetRoots(roots)
  forgetClearings(ids)
  forgetProjects(ids)
}

export function forgetWorkOn(projectId: string): void {
  forgetIssuesOf(projectId)
  forgetLedgersOf(projectId)
  eraseRuns(projectId)
}
