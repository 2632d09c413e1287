import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isatty } from 'node:tty'
import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { useDataHome } from '../config/paths.ts'
import { ENDING_SIGNALS } from '../config/processes.ts'
import { inSandbox } from '../config/settings.ts'
import { runningWatcher } from '../config/watcher-note.ts'
import { DEMO_SESSION, postDemoReview } from '../demo/review.ts'
import { readThread } from '../feed/queries.ts'
import { addReply } from '../feed/respond.ts'
import type { Parcel } from '../handoff/deliver.ts'
import { waitForFeedback } from '../handoff/waiting.ts'
import { composeMessage } from '../handoff/wording.ts'
import { signInLink } from '../site/address.ts'
import { launchBrowser, mayOpenBrowser } from '../site/browser.ts'
import { ensureWatcher, stopWatcher } from '../site/control.ts'
import type { Arguments } from './arguments.ts'
import { forwardingHint } from './publish.ts'

async function standInForAnAgent(): Promise<void> {
  let interrupted = false
  for (const signal of ENDING_SIGNALS) process.on(signal, () => (interrupted = true))
  while (!interrupted && runningWatcher()) {
    let received: Parcel[] = []
    await waitForFeedback(DEMO_SESSION, 300, (owed) => {
      print(`\n${composeMessage(owed, Infinity).text}`)
      return (received = owed)
    })
    for (const {
      thread: { projectId, post },
    } of received) {
      const thread = await readThread(projectId, post.id)
      if (thread) await addReply(thread, 'Got it. This is the demo, so I only printed it in your terminal.')
    }
  }
  await stopWatcher()
}

export async function run(args: Arguments): Promise<void> {
  if (inSandbox())
    throw new UserError(
      'sandboxed',
      'The demo cannot be reached in the Bash sandbox. Run it in your own terminal.',
    )
  const home = mkdtempSync(join(tmpdir(), 'dailies-demo-'))
  useDataHome(home)
  process.env.DAILIES_PORT = '0'
  const [watcher, { post }] = await Promise.all([ensureWatcher(home), postDemoReview(home)])
  const url = signInLink(watcher)
  const opened = !args.has('no-open') && mayOpenBrowser() && launchBrowser(url)
  if (args.has('json')) return printJson({ url, opened, home, post: post.id })

  const stays = isatty(1)
  const sequel = stays
    ? 'Pick an option or leave a note there. What an agent would get appears here. Ctrl-C ends the demo and deletes its store.'
    : 'Its store is deleted ten minutes after you close the tab.'
  print([`The demo is at ${url}`, forwardingHint(watcher.port), sequel].filter(Boolean).join('\n'))
  if (stays) await standInForAnAgent()
}
