import { closeSync, openSync, statSync, type Stats } from 'node:fs'
import { basename } from 'node:path'
import type { Trajectory } from '../../schemas/atif.ts'
import { messageOf, unlessMissing, UserError } from '../config/errors.ts'
import { jsonText, print, printError, printJson, writeAll } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { PRIVATE_FILE } from '../config/private-files.ts'
import { matchSession } from '../feed/find.ts'
import { findCheckout } from '../project/checkout.ts'
import { exportSession, type Exportable } from '../sessions/atif/export.ts'
import { envValuesIn } from '../sessions/redact/env-values.ts'
import { sessionsInCheckpoints } from '../sessions/sources/checkpoints.ts'
import { cannotRead } from '../sessions/sources/file-bytes.ts'
import { sessionInFile } from '../sessions/sources/files.ts'
import { keptSource } from '../sessions/sources/kept.ts'
import { readStart } from '../shell/files.ts'
import { AFTER_DASHES, type Arguments } from './arguments.ts'
import { findKeptSession } from './sessions-find.ts'

const NAMED_SESSIONS = 10
const EXPORT_START = /^\s*\{\s*"schema_version"\s*:\s*"ATIF-/
const START_BYTES = 256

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

async function chosen(args: Arguments): Promise<Exportable> {
  const [, typed, extra] = [...args.positionals, ...args.all(AFTER_DASHES)]
  const [path, to] = [args.get('transcript'), args.get('to')]
  if (extra !== undefined) throw args.misuse('An export takes one session')
  if (path === undefined) {
    if (typed === undefined) throw args.misuse("Give a session's id, or --transcript with a file")
    const stored = await findKeptSession(typed)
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

/** A step on each line: the whole may be longer than a string can be. */
function writeTrajectory(descriptor: number, { steps, ...rest }: Trajectory): void {
  writeAll(descriptor, `${jsonText(rest).slice(0, -1)},"steps":[`)
  for (const [index, step] of steps.entries())
    writeAll(descriptor, `${index > 0 ? ',' : ''}\n${jsonText(step)}`)
  writeAll(descriptor, '\n]}\n')
}

/** An empty file has nothing to lose, and nor has a device or a pipe. */
function holdsOtherWork(path: string): boolean {
  const start = unlessMissing(() => readStart(path, START_BYTES))
  return start ? !EXPORT_START.test(start) : false
}

function save(path: string, trajectory: Trajectory): void {
  try {
    if (holdsOtherWork(path))
      throw new Error('it exists and is not an earlier export, so it was left as it is')
    const descriptor = openSync(path, 'w', PRIVATE_FILE)
    writeTrajectory(descriptor, trajectory)
    closeSync(descriptor)
  } catch (error) {
    throw new UserError('cannot-write', `Cannot write ${path}: ${messageOf(error)}. Give another --to.`)
  }
}

export async function run(args: Arguments): Promise<void> {
  const stray = ['since', 'limit'].find((flag) => args.has(flag))
  if (stray) throw args.misuse(`--${stray} is for listing sessions, and an export is of a whole one`)
  const session = await chosen(args)
  const { trajectory, tally } = await exportSession(session, envValuesIn(findCheckout(process.cwd()).root))
  const passedOver = `${counted(tally.broken, 'broken line')} and ${counted(tally.unknown, 'unknown record')}`
  if (!trajectory) {
    throw new UserError(
      'no-conversation',
      `${oneLine(args.get('transcript') ?? session.id, 300)} holds no conversation (${counted(tally.lines, 'line')}, with ${passedOver}). Give a Claude Code transcript or a Codex rollout.`,
    )
  }
  if (tally.broken + tally.unknown > 0) printError(`Passed over ${passedOver}.`)
  const to = args.get('to')
  if (to === undefined) return writeTrajectory(1, trajectory)
  save(to, trajectory)
  if (args.has('json'))
    printJson({ path: to, session: trajectory.session_id, steps: trajectory.steps.length })
  else print(`Wrote ${counted(trajectory.steps.length, 'step')} to ${to}.`)
}
