// Which sessions `verify` reads.
import { existsSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { inAgentShell } from '../config/settings.ts'
import { matchSession } from '../feed/find.ts'
import { findCheckout } from '../project/checkout.ts'
import { openAllSessions } from '../sessions/filing.ts'
import { envValuesIn } from '../sessions/redact/env-values.ts'
import { cannotRead } from '../sessions/sources/file-bytes.ts'
import { sessionInFile } from '../sessions/sources/files.ts'
import { keptSessionsIn, sessionsAt, type FoundSession } from '../sessions/sources/remote.ts'
import type { Arguments } from './arguments.ts'
import type { Progress } from './progress.ts'

export interface Chosen {
  /** Oldest first. */
  sessions: FoundSession[]
  secrets: string[]
  /** The one file that was named. */
  file?: string
}

function inFile(args: Arguments, file: string): Chosen {
  if (!existsSync(file)) throw cannotRead(file, 'there is no such file')
  const stats = statSync(file)
  if (stats.isDirectory())
    throw args.misuse(`${oneLine(file, 300)} is a folder. Name it without --transcript`)
  if (args.has('model') && !stats.isFile())
    throw args.misuse('--model reads the transcript twice, so give a file')
  const id = basename(file).replace(/\.jsonl.*/, '')
  const session = { id, updated: 0, checkpoints: [], isTrusted: true, open: () => sessionInFile(file) }
  return { sessions: [session], secrets: envValuesIn(findCheckout(process.cwd()).root), file }
}

async function inEveryProject(since: number): Promise<Chosen> {
  const kept = (await openAllSessions()).flatMap((index) => keptSessionsIn(index, { since, until: Infinity }))
  return { sessions: kept.toSorted((a, b) => a.updated - b.updated), secrets: [] }
}

function narrowed(chosen: Chosen, typed: string): Chosen | undefined {
  const id = matchSession(
    typed,
    chosen.sessions.map((session) => session.id),
  )
  return id === undefined
    ? undefined
    : { ...chosen, sessions: chosen.sessions.filter((one) => one.id === id) }
}

/** `--until` is left to the claims: a session may be saved long after it made one. */
export async function sessionsChosen(args: Arguments, since: number, progress: Progress): Promise<Chosen> {
  const [[place], file, typed] = [args.positionals, args.get('transcript'), args.get('session')]
  args.refuseBoth('transcript', 'session', 'all')
  if (place !== undefined && (file !== undefined || args.has('all')))
    throw args.misuse(`Give a repository or --${file === undefined ? 'all' : 'transcript'}, not both`)
  if (file !== undefined) return inFile(args, file)
  if (place !== undefined && existsSync(place) && statSync(place).isFile())
    throw args.misuse(`${oneLine(place, 300)} is a file. Put --transcript before it`)

  const period = { since: typed === undefined ? since : 0, until: Infinity }
  const chosen = args.has('all')
    ? await inEveryProject(period.since)
    : await sessionsAt(place ?? '.', period, {
        attended: process.stdin.isTTY && !inAgentShell(),
        onProgress: ({ line }) => progress.show(line),
      })
  if (typed === undefined) return chosen
  const found = narrowed(chosen, typed) ?? (place === undefined && narrowed(await inEveryProject(0), typed))
  if (found) return found
  throw new UserError(
    'not-found',
    `No session ${place === undefined ? '' : 'there '}has the id "${oneLine(typed)}". Run it without --session to see those with claims.`,
  )
}
