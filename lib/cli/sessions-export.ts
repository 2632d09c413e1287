import { statSync, type Stats } from 'node:fs'
import { basename } from 'node:path'
import type { Trajectory } from '../../schemas/atif.ts'
import { unlessMissing, UserError } from '../config/errors.ts'
import { print, printError, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { matchSession } from '../feed/find.ts'
import { findCheckout } from '../project/checkout.ts'
import { exportSession, type Exportable } from '../sessions/atif/export.ts'
import { saveTrajectory, writeTrajectory } from '../sessions/atif/write.ts'
import { readReviewTrajectory } from '../sessions/kept/reviews.ts'
import { envValuesIn } from '../sessions/redact/env-values.ts'
import { sessionsInCheckpoints } from '../sessions/sources/checkpoints.ts'
import { cannotRead } from '../sessions/sources/file-bytes.ts'
import { sessionInFile } from '../sessions/sources/files.ts'
import { keptSource } from '../sessions/sources/kept.ts'
import { AFTER_DASHES, type Arguments } from './arguments.ts'
import { findKeptSession } from './sessions-find.ts'

const NAMED_SESSIONS = 10

async function fromCheckpoints(folder: string, typed: string | undefined): Promise<Exportable> {
  const sessions = await sessionsInCheckpoints(folder)
  const ids = sessions.map(({ id }) => id)
  if (ids.length === 0)
    throw new UserError(
      'not-found',
      `${folder} holds no Entire checkpoint with a transcript. Give a transcript's file, or a checkpoint's folder.`,
    )
  const wanted = typed === undefined ? ids.length === 1 && ids[0] : matchSession(typed, ids)
  const source = sessions.find(({ id }) => id === wanted)
  if (source) return { source, id: source.id }
  const cause = typed === undefined ? counted(ids.length, 'session') : `no session "${oneLine(typed)}"`
  const newest = ids.slice(-NAMED_SESSIONS).map((id) => `\n  ${oneLine(id)}`)
  throw new UserError(
    typed === undefined ? 'ambiguous' : 'not-found',
    `${folder} holds ${cause}. Name one, as in "sessions export ID --transcript PATH". The newest:${newest.toReversed().join('')}`,
  )
}

function statsOf(path: string): Stats {
  try {
    return statSync(path)
  } catch (error) {
    throw cannotRead(path, error)
  }
}

async function chosen(args: Arguments): Promise<Exportable | Trajectory> {
  const [, typed, extra] = [...args.positionals, ...args.all(AFTER_DASHES)]
  const [path, to] = [args.get('transcript'), args.get('to')]
  if (extra !== undefined) throw args.misuse('An export takes one session')
  if (path === undefined) {
    if (typed === undefined) throw args.misuse("Give a session's id, or --transcript with a file")
    const stored = await findKeptSession(typed)
    const review = stored.reviews.at(-1)
    if (review) return readReviewTrajectory(review, stored.label)
    return { source: await keptSource(stored), id: stored.root.session, label: stored.label }
  }
  const stats = statsOf(path)
  if (stats.isDirectory()) return fromCheckpoints(path, typed)
  if (typed !== undefined) throw args.misuse("Give a session's id or a transcript's file, not both")
  const target = to === undefined ? undefined : unlessMissing(() => statSync(to))
  if (target?.ino === stats.ino && target.dev === stats.dev)
    throw args.misuse('--to names the transcript itself')
  return { source: await sessionInFile(path), id: basename(path).replace(/\.jsonl.*/, '') }
}

async function trajectoryOf(session: Exportable, args: Arguments): Promise<Trajectory> {
  const { trajectory, tally } = await exportSession(session, envValuesIn(findCheckout(process.cwd()).root))
  const passedOver = `${counted(tally.broken, 'broken line')} and ${counted(tally.unknown, 'unknown record')}`
  if (!trajectory) {
    throw new UserError(
      'no-conversation',
      `${oneLine(args.get('transcript') ?? session.id, 300)} holds no conversation (${counted(tally.lines, 'line')}, with ${passedOver}). Give a Claude Code transcript or a Codex rollout.`,
    )
  }
  if (tally.broken + tally.unknown > 0) printError(`Passed over ${passedOver}.`)
  return trajectory
}

export async function run(args: Arguments): Promise<void> {
  args.refuseStray(['since', 'until', 'limit', 'project'], 'a list of sessions')
  const session = await chosen(args)
  const trajectory = 'steps' in session ? session : await trajectoryOf(session, args)
  const to = args.get('to')
  if (to === undefined) return writeTrajectory(1, trajectory)
  saveTrajectory(to, trajectory, '--to')
  if (args.has('json'))
    printJson({ path: to, session: trajectory.session_id, steps: trajectory.steps.length })
  else print(`Wrote ${counted(trajectory.steps.length, 'step')} to ${to}.`)
}
