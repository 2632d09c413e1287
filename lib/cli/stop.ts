import { print } from '../config/output.ts'
import { stopWatcher } from '../site/control.ts'

export async function run(): Promise<void> {
  print((await stopWatcher()) ? 'Stopped the watcher.' : 'The watcher was not running.')
}
