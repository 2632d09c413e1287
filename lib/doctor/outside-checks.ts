// What Dailies needs beyond its store: a port, ffmpeg and the remotes.
import { once } from 'node:events'
import { createServer } from 'node:net'
import { codeOf, messageOf, UserError } from '../config/errors.ts'
import { childProcesses } from '../config/processes.ts'
import { chosenPort, inSandbox } from '../config/settings.ts'
import { ago } from '../config/times.ts'
import { runningWatcher } from '../config/watcher-note.ts'
import { expectedAddress, pageUrl } from '../site/address.ts'
import { isPublic } from '../sync/public-remote.ts'
import { displayUrl } from '../config/git-urls.ts'
import { readRemotes, type Remote } from '../sync/remotes.ts'
import { stateOf } from '../sync/state.ts'
import { listRemote } from '../sync/transport.ts'
import { failure, fine, warning, type Verdict } from './finding.ts'

const FROM_SANDBOX = 'Cannot be checked from the sandbox.'

export async function checkPort(): Promise<Verdict> {
  const chosen = chosenPort()
  if (inSandbox()) return fine(FROM_SANDBOX)
  const watcher = runningWatcher()
  if (watcher) return fine(`The page is at ${pageUrl(watcher)}`)
  const { host, port } = expectedAddress()
  const server = createServer()
  try {
    await once(server.listen(port, host), 'listening')
    return fine(port === 0 ? 'Any free one will be taken.' : `${port} is free.`)
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE')
      return failure(
        `Cannot listen on ${host}:${port} (${messageOf(error)}).`,
        'Check DAILIES_HOST and DAILIES_PORT.',
      )
    const fix = 'Stop that program, or set DAILIES_PORT to a free port.'
    return chosen
      ? failure(`Another program has port ${port}.`, fix)
      : warning(`Another program has port ${port}, so the page will take another.`, fix)
  } finally {
    server.close()
  }
}

export function checkFfmpeg(): Verdict {
  const program = process.env.DAILIES_FFMPEG || 'ffmpeg'
  const { status, stdout } = childProcesses().spawnSync(program, ['-version'], {
    encoding: 'utf8',
    timeout: 10_000,
  })
  if (status === 0) return fine(/version (\S+)/.exec(stdout)?.[1] ?? program)
  return warning(
    `${program} does not run, so formats that a browser cannot play are not converted.`,
    'Install ffmpeg, with apt or brew for example, or set DAILIES_FFMPEG to its path.',
  )
}

async function checkRemote(remote: Remote): Promise<Verdict> {
  const url = displayUrl(remote.url)
  if (inSandbox()) return fine(`${url}: ${FROM_SANDBOX}`)
  try {
    await listRemote(remote)
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return failure(error.message, 'Then run "dailies sync". "dailies sync --forget" stops syncing.')
  }
  if (await isPublic(remote.url))
    return warning(`Anybody can read ${url}.`, 'Make it private, or run "dailies sync --forget".')
  const { problem, syncedAt } = stateOf(remote) ?? {}
  if (problem) return warning(`${url} answers, but the last sync failed: ${problem}`, 'Run "dailies sync".')
  return fine(`${url}, ${syncedAt ? `synced ${ago(Date.parse(syncedAt))}` : 'not synced yet'}.`)
}

export async function checkRemotes(): Promise<Verdict[]> {
  const remotes = await readRemotes()
  return remotes.length > 0 ? Promise.all(remotes.map(checkRemote)) : [fine('None is set.')]
}
