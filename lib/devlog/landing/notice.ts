// Following a session's work until it lands. The recording hook does so in the background, and Stop only if that is behind.
import { existsSync } from 'node:fs'
import { switchedOn } from '../../config/settings.ts'
import { settingsFor } from '../../config/user-config.ts'
import { isAlive, readSession } from '../../handoff/sessions.ts'
import { findCheckout } from '../../project/checkout.ts'
import { hooksAreOff, placeOf, type Place } from '../../project/place.ts'
import { adopt, witness, type ShellStep } from './attribute.ts'
import { withLedger, type Ledger } from './ledger.ts'
import { look } from './look.ts'
import { unrecordedWorks } from './unrecorded.ts'
import { DUE, hasMoved, mainRefsNow, visitsOf, watch, watched, type Visit } from './watch.ts'
import { sessionsOf, type Work } from './works.ts'

export interface Landed {
  place: Place
  main: string
  work: Work
}

function isDueTo(session: string, work: Work): boolean {
  const told = new Set(
    work.sources.flatMap(({ suggestedAt, landedAs }) => (suggestedAt && landedAs?.sha) || []),
  )
  const owners = sessionsOf(work)
  if (owners.size === 0 || work.commits.every(({ sha }) => told.has(sha))) return false
  // A pull request is often merged after its session has ended. A script's session is left to its script.
  const takesOver = process.env.CLAUDE_CODE_SESSION_ATTENDED !== '0'
  return owners.has(session) || (takesOver && ![...owners].some((id) => isAlive(readSession(id))))
}

async function dueWorks(place: Place, ledger: Ledger, session: string): Promise<Work[]> {
  if (switchedOn('DAILIES_DEVLOG') === false || settingsFor(place).suggestDevlog === false) return []
  return unrecordedWorks(place, ledger, (work) => isDueTo(session, work))
}

/** Work that was done in a worktree lands in the main checkout, often after the worktree is gone. */
function placeOfVisit({ root, mainRoot }: Visit): Place | undefined {
  const folder = [root, mainRoot].find((one) => existsSync(one) && findCheckout(one).root === one)
  const place = folder === undefined ? undefined : placeOf(folder)
  return place && !hooksAreOff(place) ? place : undefined
}

async function inEachVisit(
  session: string,
  job: (visit: Visit, place: Place, ledger: Ledger) => Promise<string>,
): Promise<void> {
  for (const visit of visitsOf(session)) {
    const place = placeOfVisit(visit)
    if (!place) watch(session, visit.root, '')
    else
      await withLedger(place, async (ledger) => watch(session, visit.root, await job(visit, place, ledger)))
  }
}

/** Gives the refs as they were before the look, so that a move during it is not missed. */
function catchUp(session: string, visit: Visit, place: Place, ledger: Ledger, step?: ShellStep): string {
  const refs = mainRefsNow(visit.mainRoot, settingsFor(place).mainBranch ?? ledger.main)
  const seen = look(place, ledger)
  if (step) witness(ledger, session, step)
  if (seen) adopt(ledger, seen, session, visit)
  return refs
}

export async function noticeLandings(session: string, step?: ShellStep): Promise<void> {
  await inEachVisit(session, async (visit, place, ledger) => {
    const refs = catchUp(session, visit, place, ledger, step)
    return (await dueWorks(place, ledger, session)).length > 0 ? refs + DUE : refs
  })
}

/** Each piece of work is given out once, to one session. */
export async function takeLandings(session: string): Promise<Landed[]> {
  const landed: Landed[] = []
  const now = Date.now()
  await inEachVisit(session, async (visit, place, ledger) => {
    const known = watched(session, visit.root)?.replace(DUE, '') ?? ''
    const refs = hasMoved(known) ? catchUp(session, visit, place, ledger) : known
    for (const work of await dueWorks(place, ledger, session)) {
      for (const source of work.sources) source.suggestedAt = now
      landed.push({ place, main: ledger.main ?? '', work })
    }
    return refs
  })
  return landed
}
