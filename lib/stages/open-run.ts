// Beginning a run, finding one to resume, and holding it against other processes.
import { randomHex } from '../config/digest.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { readJson, replaceFile } from '../config/private-files.ts'
import { WHILE_ALIVE, withProcessLock } from '../config/process-lock.ts'
import { VERSION } from '../config/version.ts'
import { mainIdOf } from '../store/aliases.ts'
import { eraseOldRuns, isRunning, journalPath, journalsOf, lockPath, type Journal } from './journal.ts'
import { Run, type Reporter } from './run.ts'

/** `options` must survive JSON, and mean the same later and from another folder. */
export function beginRun<Options>(kind: string, projectId: string, options: Options): Journal<Options> {
  const id = randomHex(8)
  const journal = { id, kind, projectId, version: VERSION, started: Date.now(), options, stages: [] }
  replaceFile(journalPath(id), JSON.stringify(journal), { durable: true })
  eraseOldRuns(kind)
  return journal
}

/** The one whose id starts so. Without an id: the project's newest that has not ended, or else any project's. */
export function findRun<Options>(kind: string, projectId: string, id?: string): Journal<Options> {
  const all = journalsOf<Options>(kind)
  const open = all.filter(({ ended }) => !ended)
  const [found, rival] = id
    ? all.filter((journal) => journal.id.startsWith(id))
    : [open.find((journal) => mainIdOf(journal.projectId) === projectId) ?? open[0]]
  if (!found) {
    const others =
      open.length > 0 ? `Unfinished: ${open.map((run) => run.id).join(', ')}.` : 'Start a new one.'
    throw new UserError(
      'no-run',
      `There is no ${id ? `run "${oneLine(id)}"` : 'unfinished run'} to resume. ${others}`,
    )
  }
  if (rival) throw new UserError('run-ambiguous', `Both ${found.id} and ${rival.id} match. Type more.`)
  if (found.version !== VERSION)
    throw new UserError('old-run', `Run ${found.id} was begun by Dailies ${found.version}. Start a new one.`)
  return found
}

export function holdRun<Options, T>(
  { id }: Journal<Options>,
  reporter: Reporter,
  work: (run: Run<Options>) => Promise<T>,
): Promise<T> {
  if (isRunning(id))
    throw new UserError('run-busy', `Run ${id} is still going on in another process. Wait for it, or end it.`)
  return withProcessLock(lockPath(id), WHILE_ALIVE, () => {
    // Whoever held it a moment ago may have got further.
    const journal = readJson<Journal<Options>>(journalPath(id))
    if (!journal) throw new UserError('no-run', `Run ${id} was erased. Start a new one.`)
    return work(new Run(journal, reporter))
  })
}
