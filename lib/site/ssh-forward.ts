// Reaching the page of another machine through the user's own ssh, with their keys and settings.
import { spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { connect, createServer, type AddressInfo } from 'node:net'
import { nameFor } from '../config/digest.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { parseWritten } from '../config/private-files.ts'
import { sleep } from '../config/processes.ts'
import { LOOPBACK } from './address.ts'

const NOT_FOUND = 127
const SSH_FAILED = 255

/** A login shell, since that is what puts Node and `dailies` on most people's PATH. */
const REMOTE_COMMAND = `exec "$SHELL" -lc 'exec env PATH="$PATH:$HOME/.local/bin" dailies open --no-open --json'`

function askForLink(host: string): URL {
  const { status, stdout, error } = spawnSync('ssh', ['--', host, REMOTE_COMMAND], {
    encoding: 'utf8',
    stdio: ['inherit', 'pipe', 'inherit'],
  })
  if (error) throw new UserError('no-ssh', 'This needs ssh, and it is not on PATH. Install an SSH client.')
  // A profile may print a greeting first.
  const link = parseWritten<{ url?: unknown }>(/^\{"url".*/m.exec(stdout)?.[0])?.url
  if (typeof link === 'string' && URL.canParse(link)) return new URL(link)
  const cause =
    status === NOT_FOUND
      ? 'dailies is not on the PATH of its login shell. Run "dailies link" there'
      : status === SSH_FAILED
        ? 'ssh could not connect. Check that plain ssh reaches it'
        : 'it gave no link. Run "dailies open" there to see why'
  throw new UserError('ssh-failed', `Cannot open the page of ${oneLine(host)}: ${cause}.`)
}

/** The same port each time if it is free, since the browser keeps drafts and the sign-in by port. */
async function freePortFor(host: string): Promise<number> {
  const usual = 24_000 + (Number.parseInt(nameFor(host).slice(0, 6), 16) % 8000)
  const probe = createServer()
  await once(probe.listen(usual, LOOPBACK), 'listening').catch(() =>
    once(probe.listen(0, LOOPBACK), 'listening'),
  )
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK)
  return once(socket, 'connect').then(
    () => Boolean(socket.destroy()),
    () => false,
  )
}

export async function forwardPage(host: string): Promise<{ url: string; ssh: ChildProcess }> {
  const remote = askForLink(host)
  const port = await freePortFor(host)
  // On a shared connection, the forward would outlive this command.
  const options = ['ExitOnForwardFailure=yes', 'ServerAliveInterval=30', 'ControlPath=none'].flatMap(
    (option) => ['-o', option],
  )
  const forward = `${LOOPBACK}:${port}:${remote.hostname}:${remote.port}`
  const ssh = spawn('ssh', ['-N', ...options, '-L', forward, '--', host], {
    stdio: ['inherit', 'ignore', 'inherit'],
  })
  process.once('exit', () => ssh.kill())
  while (!(await accepts(port))) {
    if (ssh.exitCode !== null || ssh.signalCode)
      throw new UserError(
        'ssh-failed',
        `ssh could not forward a port from ${oneLine(host)}. Check that it allows forwarding.`,
      )
    await sleep(50)
  }
  // Only the fragment is taken from the other machine, so it cannot send the browser elsewhere.
  return { url: `http://${LOOPBACK}:${port}/${remote.hash}`, ssh }
}
