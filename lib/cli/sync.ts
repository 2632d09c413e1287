import { isatty } from 'node:tty'
import { UserError } from '../config/errors.ts'
import { print, printError, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { placeOf } from '../project/place.ts'
import { displayUrl } from '../config/git-urls.ts'
import { holdsProject } from '../sync/remotes.ts'
import { isSyncing, syncByHand, type Outcome } from '../sync/sync.ts'
import type { Connection } from '../store/call-git.ts'
import { REMOTE_FAILED } from '../sync/transport.ts'
import type { Arguments } from './arguments.ts'
import { createProgress } from './progress.ts'

function describe({ remote, fetched, pushed }: Outcome): string {
  const moved = [fetched && 'fetched', pushed && 'pushed'].filter(Boolean).join(' and ')
  return `In step with ${displayUrl(remote.url)}${moved ? ` (${moved})` : ''}.`
}

export async function run(args: Arguments): Promise<number | void> {
  const progress = createProgress()
  const connection: Connection = {
    attended: isatty(0) && isatty(2),
    onProgress: ({ line }) => progress.show(line),
  }
  const sets = args.has('remote')
  args.refuseBoth('remote', 'forget')
  if (!sets) args.refuseStray(['sessions', 'allow-public'], '--remote URL')
  if (args.has('forget')) return (await import('./sync-setup.ts')).forget(args)
  if (sets) await (await import('./sync-setup.ts')).setUp(args, connection)

  if (connection.attended && isSyncing()) printError('Waiting for the sync that is running…')
  const outcomes = await syncByHand(connection).finally(() => progress.end())
  if (outcomes.length === 0) {
    await (await import('./finish-removal.ts')).finishRemoval()
    throw new UserError(
      'no-remote',
      'No remote is set, and your project’s own origin is never used. Make an empty private repository, and run "dailies sync --remote URL".',
    )
  }
  const problems = outcomes.flatMap(({ problem }) => problem ?? [])
  const { projectId, project } = placeOf(process.cwd())
  const hints =
    sets || outcomes.some(({ fetched }) => fetched)
      ? await (await import('./sync-hints.ts')).hintsFor(projectId, sets)
      : []
  if (!outcomes.some(({ remote }) => holdsProject(remote, projectId)))
    hints.push(
      `This project (${oneLine(project)}) has no remote, so nothing of it was sent. "dailies sync --remote URL" sets one.`,
    )

  if (problems.length > 0) await (await import('./finish-removal.ts')).finishRemoval()
  if (problems.length === outcomes.length) throw new UserError(REMOTE_FAILED, problems.join('\n'))
  if (args.has('json'))
    printJson({
      remotes: outcomes.map(({ remote, ...outcome }) => ({ url: displayUrl(remote.url), ...outcome })),
      hints,
    })
  else print([...outcomes.filter(({ problem }) => !problem).map(describe), ...hints].join('\n'))
  for (const problem of problems) printError(`dailies: ${problem}`)
  return problems.length > 0 ? 1 : 0
}
