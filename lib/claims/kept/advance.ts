// Judges the parts that a kept session has gained, from where the last time stopped.
import { MAIN_FILE } from '../../sessions/kept/filing.ts'
import type { StoredSession } from '../../sessions/kept/sessions.ts'
import { readSession } from '../../sessions/read/read-session.ts'
import { Judge } from '../judge/judge.ts'
import type { Judged } from './cache.ts'
import { OpenCalls, type OpenCall } from './open-calls.ts'
import { goesOnFrom, unreadOf, type Reached } from './unread.ts'

export interface Progress {
  reached: Reached
  open: OpenCall[]
  /** From before the last message was taken for a closing one. */
  judge: ReturnType<Judge['save']>
  /** When the main agent last spoke. */
  spokeAt?: string
}

export async function advance(stored: StoredSession, earlier?: Judged): Promise<Judged> {
  if (earlier && !goesOnFrom(stored, earlier.progress.reached)) return advance(stored)
  const before = earlier?.progress
  const { source, reached, gaps } = await unreadOf(stored, before?.reached ?? {}, before?.open ?? [])
  const claims = [...(earlier?.claims ?? [])]
  const open = new OpenCalls(before?.open)
  let judge = new Judge(before?.judge)
  let spokeAt = before?.spokeAt
  // The removed lines may have held the run that decides, so nothing before them is evidence.
  const forgetRuns = (): void => {
    claims.push(...judge.finish())
    judge = new Judge()
  }

  for await (const event of readSession(source)) {
    const { transcript, line, time } = event
    // A subagent's lines that come late bear on statements that were judged without them.
    if (transcript !== MAIN_FILE && time && time < (before?.spokeAt ?? '')) return advance(stored)
    for (
      let gap;
      (gap = gaps.findIndex((one) => one.part.file === transcript && one.firstLine < line)) >= 0;
    ) {
      gaps.splice(gap, 1)
      forgetRuns()
    }
    if (event.kind === 'message' && !event.subagent) spokeAt = time
    open.take(event)
    claims.push(...judge.take(event))
  }
  if (gaps.length > 0) forgetRuns()
  const progress = { reached, open: open.save(), judge: judge.save(), spokeAt }
  return { claims, last: judge.finish(), progress }
}
