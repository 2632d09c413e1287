import { print, printJson } from '../config/output.ts'
import { stopWatcher } from '../site/control.ts'
import type { Arguments } from './arguments.ts'

export async function run(args: Arguments): Promise<void> {
  const stopped = await stopWatcher()
  if (args.has('json')) printJson({ stopped })
  else print(stopped ? 'Stopped the watcher.' : 'The watcher was not running.')
}
