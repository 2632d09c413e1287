// Judges a live session's steps in the background, since reading runs is most of what a claim would cost at Stop.
import { isDeepStrictEqual } from 'node:util'
import { pausesOf, type Place } from '../../project/place.ts'
import type { SessionEvent } from '../../sessions/model/events.ts'
import { envValuesIn } from '../../sessions/redact/env-values.ts'
import { TranscriptRedactor } from '../../sessions/redact/transcript.ts'
import { Judge, type JudgeState } from '../judge/judge.ts'
import { OpenCalls } from '../kept/open-calls.ts'
import { dropBookmark, lastPurge, readBookmark, writeBookmark } from './bookmark.ts'
import { markAt } from './file-end.ts'
import { eventsAfter, FAR, latestEvents, type LatestEvents } from './latest-events.ts'

/**
 * Where the main file stops being settled: after the last step that left no call unanswered. What follows may be the
 * closing message, which is Stop's to judge.
 */
function settledEnd(transcript: string, { events, ends }: LatestEvents): number | undefined {
  const end = ends[transcript] ?? 0
  const own = events.filter((event) => event.transcript === transcript && event.line < end)
  const unanswered = new Set<string>()
  let lastStep: number | undefined
  for (const event of own.filter(({ subagent }) => !subagent)) {
    if (event.kind === 'call') unanswered.add(event.id)
    if (event.kind === 'prompt') unanswered.clear()
    if (event.kind === 'result') unanswered.delete(event.callId)
    if (event.kind === 'result' && unanswered.size === 0) lastStep = event.line
  }
  return lastStep === undefined ? undefined : (own.find(({ line }) => line > lastStep)?.line ?? end)
}

function stateAfter(events: readonly SessionEvent[], saved?: JudgeState): JudgeState {
  const judge = new Judge(structuredClone(saved))
  for (const event of events) judge.overhear(event)
  return judge.save()
}

/** An edit is remembered by a digest of its lines, which may differ with no harm. */
function isAlike(one: JudgeState, other: JudgeState): boolean {
  return isDeepStrictEqual({ ...one, changed: [] }, { ...other, changed: [] })
}

function touchesPause(events: readonly SessionEvent[], projectId: string): boolean {
  const times = events.map(({ time = '' }) => Date.parse(time))
  return pausesOf(projectId).some(([from, to]) => times.some((time) => time >= from && time <= to))
}

export function readAhead(session: string, transcript: string, { projectId, root }: Place): void {
  const purge = lastPurge()
  const saved = readBookmark(session)
  const since = saved && eventsAfter(saved, transcript, FAR)
  const after = since && saved
  const found = since ?? latestEvents(transcript, FAR)
  const end = settledEnd(transcript, found)
  if (end === undefined) return

  const ends = { ...found.ends, [transcript]: end }
  const reading = { ...FAR, after, upTo: ends }
  const plain = latestEvents(transcript, reading)
  const mayQuotePurged = !after && purge && plain.events.some(({ time }) => time && time <= purge)
  if (mayQuotePurged || touchesPause(plain.events, projectId)) return dropBookmark(session)
  const redactor = new TranscriptRedactor({ values: envValuesIn(root) })
  const { events } = latestEvents(transcript, { ...reading, rewrite: (line) => redactor.redactLine(line) })
  const judge = stateAfter(events, after?.judge)
  const open = new OpenCalls(after?.open)
  for (const event of events) open.take(event)
  const bookmark = {
    ends,
    mark: markAt(transcript, end),
    time: events.reduce((latest, { time = '' }) => (time > latest ? time : latest), after?.time ?? ''),
    open: open.save(),
    judge,
    isWhole: after?.isWhole ?? plain.isWhole,
    isAltered: after?.isAltered || !isAlike(judge, stateAfter(plain.events, after?.judge)),
  }
  writeBookmark(session, bookmark, purge)
}
