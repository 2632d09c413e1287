import { once } from 'node:events'
import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { ENDING_SIGNALS } from '../config/processes.ts'
import { inSandbox } from '../config/settings.ts'
import { linksFromOtherMachines, signInLink } from '../site/address.ts'
import { claimOpening, launchBrowser } from '../site/browser.ts'
import { ensureWatcher } from '../site/control.ts'
import type { Arguments } from './arguments.ts'
import { forwardingHint } from './publish.ts'

function openAndSay(args: Arguments, url: string, hints: readonly (string | undefined)[]): boolean {
  const opened = !args.has('no-open') && launchBrowser(url)
  if (args.has('json')) printJson({ url, opened })
  else
    print(
      [`${opened ? 'Opened' : 'Open this link within 15 minutes:'} ${url}`, ...hints]
        .filter(Boolean)
        .join('\n'),
    )
  return opened
}

async function openRemote(args: Arguments, host: string): Promise<void> {
  for (const signal of ENDING_SIGNALS) process.once(signal, () => process.exit(0))
  const { forwardPage } = await import('../site/ssh-forward.ts')
  const { url, ssh } = await forwardPage(host)
  openAndSay(args, url, [`Forwarding from ${oneLine(host)} until you press Ctrl-C.`])
  await once(ssh, 'exit')
  throw new UserError(
    'ssh-ended',
    `The connection to ${oneLine(host)} ended. Run this again; the tab keeps what you typed.`,
  )
}

export async function run(args: Arguments): Promise<void> {
  if (inSandbox()) {
    throw new UserError(
      'sandboxed',
      'A browser cannot be opened from the Bash sandbox. Run "dailies open" in your own terminal.',
    )
  }
  const host = args.get('ssh')
  if (host !== undefined) return openRemote(args, host)
  const watcher = await ensureWatcher()
  const others = linksFromOtherMachines(watcher).map((link) => `From another machine: ${link}`)
  const opened = openAndSay(args, signInLink(watcher), [...others, forwardingHint(watcher.port)])
  // So that a `show` in the next moment does not open a second tab.
  if (opened && watcher.tabs === 0) claimOpening()
}
