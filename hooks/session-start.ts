import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { log } from '../lib/config/log.ts'
import { installRoot } from '../lib/config/paths.ts'
import { shippedText, takeWelcome } from '../lib/config/welcome.ts'
import { handOver, HOOK_ROOM, offer } from '../lib/handoff/hand-over.ts'
import { inboxPath } from '../lib/handoff/inbox.ts'
import { commitReceiptsSoon } from '../lib/handoff/receipts.ts'
import { quote } from '../lib/shell/quote.ts'
import { beginSession } from './late-start.ts'
import { answerHook, type Hook } from './protocol.ts'
import { hooksAreOff } from '../lib/project/place.ts'

/** First on PATH, so that the `dailies` which PreToolUse approves is this one. */
function putOnPath(): void {
  const file = process.env.CLAUDE_ENV_FILE
  if (file) appendFileSync(file, `export PATH=${quote(join(installRoot, 'scripts/bin'))}:"$PATH"\n`)
}

export async function handle(hook: Hook): Promise<void> {
  const { session } = hook
  putOnPath()
  // PATH is set even so, or "dailies on" could not be run.
  if (hooksAreOff(hook.place)) return
  // Codex has its guide in AGENTS.md, and discards an answer with a field that it does not know.
  const isCodex = process.env.DAILIES_CLIENT === 'codex'
  const guide = isCodex ? '' : shippedText('guide')
  const watchPaths = isCodex ? undefined : [inboxPath(session)]
  const welcome = takeWelcome()
  const greet = (context: string): void =>
    answerHook('SessionStart', { additionalContext: context.trim() || undefined, watchPaths }, welcome)

  // Without its watch a session is never woken, so a failure to find old feedback must not cost it that.
  await beginSession(hook).catch((error: unknown) => log('collecting unread feedback', error))
  const room = HOOK_ROOM - guide.length
  const write = (text: string): void => greet(`${guide}\n\n${text}`)
  const attended = process.env.CLAUDE_CODE_SESSION_ATTENDED === '1'
  if (await (attended ? offer(session, write, room) : handOver(session, 'session-start', write, room))) return
  greet(guide)
  commitReceiptsSoon()
}
