import { finishRemovalSoon } from '../lib/config/errands.ts'
import { messageOf, UserError } from '../lib/config/errors.ts'
import { explain } from '../lib/config/explain.ts'
import { log } from '../lib/config/log.ts'
import { printError, printJson } from '../lib/config/output.ts'
import { oneLine } from '../lib/config/plain-text.ts'
import { inAgentShell } from '../lib/config/settings.ts'
import { readAsAgent } from '../lib/store/trust.ts'
import type { Handler } from './protocol.ts'

const HANDLERS: Record<string, () => Promise<{ handle: Handler }>> = {
  'session-start': () => import('./session-start.ts'),
  'late-start': () => import('./late-start.ts'),
  'pre-tool-use': () => import('./pre-tool-use.ts'),
  'user-prompt-submit': () => import('./user-prompt-submit.ts'),
  'before-wait': () => import('./before-wait.ts'),
  'post-tool-use': () => import('./post-tool-use.ts'),
  stop: () => import('./stop.ts'),
  'session-end': () => import('./session-end.ts'),
  'file-changed': () => import('./file-changed.ts'),
  record: () => import('./record.ts'),
  'cwd-changed': () => import('./cwd-changed.ts'),
}

export function isHook(name: string): boolean {
  return Object.hasOwn(HANDLERS, name)
}

/** Whatever goes wrong, the agent goes on: the only status besides 0 is the wake's. */
export async function runHook(name: string): Promise<number> {
  const load = isHook(name) && HANDLERS[name]
  if (!load)
    throw new UserError('usage', `There is no hook "${oneLine(name)}". "dailies hook --help" lists them.`)
  try {
    if (inAgentShell()) readAsAgent()
    finishRemovalSoon()
    const hook = (await import('./event.ts')).readHook(name)
    return (hook && (await (await load()).handle(hook))) ?? 0
  } catch (error) {
    log(`hook ${name}`, error)
    const words = explain(error)
    printError(`dailies: ${words ?? messageOf(error)}`)
    if (words && !(error instanceof UserError) && name === 'session-start')
      printJson({ systemMessage: `Dailies: ${words}` })
    return 0
  }
}
