import { statSync } from 'node:fs'
import type { Claim, ClaimKind } from '../../../schemas/claims.ts'
import { sleep } from '../../config/processes.ts'
import type { SessionEvent } from '../../sessions/model/events.ts'
import { Judge, type JudgeState } from '../judge/judge.ts'
import { checksIn } from '../runs/checks.ts'
import { readBookmark } from './bookmark.ts'
import { eventsAfter, FAR, LAST_STEPS, latestEvents, NEAR, type LatestEvents } from './latest-events.ts'

/** Claude Code writes its transcript in batches, a tenth of a second apart. */
const WRITE_DELAY_MS = 200
const LOOK_AGAIN_MS = 15

export interface ClosingClaims {
  claims: Claim[]
  /** The whole session was read, so a claim without a run has none. */
  isWhole: boolean
}

/** Where the closing message begins. It may have been written in several records, or not yet. */
function positionOf(message: string, events: readonly SessionEvent[]): number | undefined {
  const lastStep = events.findLastIndex(
    ({ kind, subagent }) => !subagent && ['prompt', 'call', 'result'].includes(kind),
  )
  const position = events.findIndex(
    (event, index) =>
      index > lastStep && event.kind === 'message' && !event.subagent && message.includes(event.text.trim()),
  )
  return position < 0 ? undefined : position
}

function judged(message: string, { events, isWhole }: LatestEvents, saved?: JudgeState): ClosingClaims {
  const judge = new Judge(saved)
  for (const event of events.slice(0, positionOf(message, events))) judge.overhear(event)
  const origin = { transcript: '', line: 0 }
  judge.take({ kind: 'message', reply: { id: 'closing' }, text: message, ...origin })
  return { claims: judge.finish().filter(({ line }) => line === origin.line), isWhole }
}

/** A transcript that lacks the closing message, and was written a moment ago, may lack the last run too. */
async function onceWritten<T extends LatestEvents | undefined>(
  transcript: string,
  message: string,
  read: () => T,
): Promise<T> {
  for (const deadline = Date.now() + 2 * WRITE_DELAY_MS; ; await sleep(LOOK_AGAIN_MS)) {
    const isQuiet = Math.abs(Date.now() - statSync(transcript).mtimeMs) > WRITE_DELAY_MS
    const end = read()
    if (!end || isQuiet || positionOf(message, end.events) !== undefined || Date.now() > deadline) return end
  }
}

/** Much quicker than judging, since it reads no output, and each command once. Tests are evidence for a build. */
function startsAny(kinds: readonly ClaimKind[], { events }: LatestEvents): boolean {
  const commands = new Set(events.flatMap((event) => (event.kind === 'call' && event.command) || []))
  return [...commands].some((command) =>
    checksIn(command, undefined).some(({ kind }) => kinds.includes(kind) || kinds.includes('build')),
  )
}

function lackingRuns({ claims }: ClosingClaims): ClaimKind[] {
  return claims.flatMap(({ kind, evidence }) => (evidence.run ? [] : kind))
}

async function fromBookmark(
  session: string,
  transcript: string,
  message: string,
): Promise<ClosingClaims | undefined> {
  const bookmark = readBookmark(session)
  if (!bookmark || bookmark.isAltered) return undefined
  const since = await onceWritten(transcript, message, () => eventsAfter(bookmark, transcript, NEAR))
  return since && judged(message, { ...since, isWhole: bookmark.isWhole }, bookmark.judge)
}

async function fromTheEnd(transcript: string, message: string): Promise<ClosingClaims> {
  const last = judged(
    message,
    await onceWritten(transcript, message, () => latestEvents(transcript, LAST_STEPS)),
  )
  if (last.isWhole) return last
  // A pass needs no history. A failure does, since something earlier may excuse it.
  const needsHistory = ({ verdict, evidence }: Claim): boolean =>
    evidence.run !== undefined && verdict !== 'verified' && verdict !== 'stale'
  const mustReadOn = last.claims.length === 0 || last.claims.some(needsHistory)
  const near = mustReadOn ? judged(message, latestEvents(transcript, NEAR)) : last
  if (near.isWhole || lackingRuns(near).length === 0) return near

  const calls = latestEvents(transcript, { ...FAR, withoutResults: true })
  if (!startsAny(lackingRuns(near), calls)) return { ...near, isWhole: calls.isWhole }
  return judged(message, latestEvents(transcript, FAR))
}

export async function closingClaims(
  session: string,
  transcript: string,
  message: string,
): Promise<ClosingClaims> {
  return (await fromBookmark(session, transcript, message)) ?? fromTheEnd(transcript, message)
}
