import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { inSandbox } from '../config/settings.ts'
import { signInLink } from '../site/address.ts'
import { claimOpening, launchBrowser } from '../site/browser.ts'
import { ensureWatcher } from '../site/control.ts'
import type { Arguments } from './arguments.ts'
import { forwardingHint } from './publish.ts'

export async function run(args: Arguments): Promise<void> {
  if (inSandbox()) {
    throw new UserError(
      'sandboxed',
      'A browser cannot be opened from the Bash sandbox. Run "dailies open" in your own terminal.',
    )
  }
  const watcher = await ensureWatcher()
  const url = signInLink(watcher)
  const opened = launchBrowser(url)
  // So that a `show` in the next moment does not open a second tab.
  if (opened && watcher.tabs === 0) claimOpening()
  if (args.has('json')) return printJson({ url, opened })
  const lines = [
    `${opened ? 'Opened' : 'Open this link within 15 minutes:'} ${url}`,
    forwardingHint(watcher.port),
  ]
  print(lines.filter(Boolean).join('\n'))
}
