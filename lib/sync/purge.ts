// Carries out a project's tombstones on every ref that this store has of it.
import { idsOfKind } from '../../schemas/ids.ts'
import { eraseBookmarks } from '../claims/stop/bookmark.ts'
import { removingPath, SWEEP_OWED } from '../config/errands.ts'
import { touch } from '../config/private-files.ts'
import { FEED_PLAN } from '../feed/filing.ts'
import { forgetIssuesOf } from '../issues/state.ts'
import { SESSIONS_PLAN } from '../sessions/filing.ts'
import { eraseRuns } from '../stages/journal.ts'
import { eraseFindings } from '../sessions/kept/findings.ts'
import { readCommits, type History } from '../store/commits.ts'
import type { Folder } from '../store/difference.ts'
import { followRewrite } from '../store/index/catch-up.ts'
import { headStartFrom, type HeadStart } from '../store/reachable.ts'
import { advanceRef } from '../store/ref-lock.ts'
import { isOwnRef, groupByProject, tipsUnder, type Tips } from '../store/refs.ts'
import { heldBy, type Doomed } from '../store/rewrite/doomed.ts'
import { Rewriter } from '../store/rewrite/rewriter.ts'
import { Ledger } from './ledger.ts'
import { ALL_ROOTS, incomingRefOf, remoteOfRef, settledRefOf } from './ref-names.ts'
import { prepareSessions, sessionsLosing } from './session-purge.ts'
import { writeTombstones } from './tombstones.ts'
import { eraseCopies, erasePointers, eraseStaleIndexes, namesOfCopies } from './traces.ts'
import { judge, type Lines, type Verdict } from './verdict.ts'

export interface Purged {
  named: Verdict['named']
  /** The tips that hold nothing doomed, by ref. A commit that came meanwhile is beyond them. */
  clean: Tips
  /** For the sweep. */
  headStarts?: HeadStart[]
}

function mendingIndexes(project: string, moveRefs: () => Promise<void>): Promise<void> {
  return followRewrite(project, SESSIONS_PLAN, () => followRewrite(project, FEED_PLAN, moveRefs))
}

/**
 * Under the store's lock, with the commits of `tips` in `history`. The old objects are left for a sweep.
 * Undefined when it has first written tombstones of its own, and must be called again.
 */
export async function purge(project: string, tips: Tips, history: History): Promise<Purged | undefined> {
  const lines: Lines = new Map(Object.entries(tips).map(([ref, tip]) => [ref, history.lineTo(tip)]))
  const verdict = await judge(lines)
  if (verdict.toEndorse.size > 0) {
    for (const [author, targets] of verdict.toEndorse) await writeTombstones(project, targets, author)
    return undefined
  }

  const holdings = new Map<string, string[]>()
  const [present, folders]: [Doomed, Map<string, Folder>] = [new Map(), new Map()]
  for (const [ref, line] of lines) {
    const held = await heldBy(ref, line, verdict.doomed)
    if (held.size > 0) holdings.set(ref, [...held.keys()])
    for (const [id, folder] of held) {
      present.set(id, verdict.doomed.get(id) ?? 'whole')
      if (folder) folders.set(folder.tree, folder)
    }
  }
  const clean = { ...tips }
  if (holdings.size === 0) return { named: verdict.named, clean }

  const going = new Set([...present].flatMap(([id, part]) => (part === 'whole' ? [id] : [])))
  if (await prepareSessions(project, going)) return undefined

  touch(removingPath(SWEEP_OWED))
  const copies = await namesOfCopies([...folders.values()])
  const sessions = await sessionsLosing(project, new Set(present.keys()))
  const [rewriter, ledger] = [new Rewriter(present), new Ledger()]
  // While we rewrite, git goes through what is final for the sweep: our untouched refs, then three quarters of the longest.
  const headStarts = Object.entries(tips).flatMap(([ref, tip]) =>
    isOwnRef(ref) && !holdings.has(ref) ? [headStartFrom(tip)] : [],
  )
  const [longest = []] = [...holdings.keys()]
    .map((ref) => lines.get(ref) ?? [])
    .toSorted((a, b) => b.length - a.length)
  headStarts.push(
    headStartFrom(await rewriter.rewrite(longest.slice(0, Math.ceil((longest.length * 3) / 4)))),
  )
  for (const [ref, held] of holdings) {
    clean[ref] = await rewriter.rewrite(lines.get(ref) ?? [])
    const onlyHere = (): boolean => !held.every((id) => verdict.countsAt(remoteOfRef(ref), id))
    // What has just been fetched is the newer word on what the remote has.
    if (!isOwnRef(ref) && !(incomingRefOf(ref) in tips))
      ledger.noteRewrite(settledRefOf(ref), tips[ref] ?? '', clean[ref], onlyHere())
  }
  await mendingIndexes(project, async () => {
    for (const ref of holdings.keys()) {
      const [read = '', rewritten = ''] = [tips[ref], clean[ref]]
      await advanceRef(ref, async (tip = read) =>
        tip === read
          ? rewritten
          : rewriter.rewrite(history.add(await readCommits([tip], [read])).lineTo(tip)),
      )
    }
  })
  eraseStaleIndexes(project)
  eraseCopies(copies)
  eraseRuns(project, copies)
  if (sessions.length > 0) await eraseFindings(sessions)
  eraseBookmarks()
  erasePointers(project, going)
  if (idsOfKind(going, 'issue').length > 0) forgetIssuesOf(project)
  return { named: verdict.named, clean, headStarts }
}

/** After a kill, or a rewrite that was not ours, nothing says any more whose copies were still to go, so all do. */
export async function resumePurge(): Promise<void> {
  eraseCopies(undefined)
  eraseRuns()
  for (const project of groupByProject(tipsUnder(...ALL_ROOTS)).keys()) {
    await mendingIndexes(project, async () => {})
    eraseStaleIndexes(project)
  }
  await eraseFindings(undefined)
  eraseBookmarks()
}
