import { UserError } from '../config/errors.ts'
import { print } from '../config/output.ts'
import { parsePort } from '../config/settings.ts'
import { signInLink } from '../site/address.ts'
import { startWatcher } from '../site/watcher/watcher.ts'
import type { Arguments } from './arguments.ts'

export async function run(args: Arguments): Promise<void> {
  const port = args.get('port')
  const watcher = await startWatcher({
    host: args.get('host'),
    port: port === undefined ? port : parsePort(port, '--port'),
  })
  if (!watcher)
    throw new UserError(
      'already-running',
      'This store has a watcher already. Run "dailies stop" first, or "dailies open".',
    )
  print(`Serving ${signInLink(watcher.address)}\nPress Ctrl-C to stop.`)
  await watcher.run(Infinity)
}
