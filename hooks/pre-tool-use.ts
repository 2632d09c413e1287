import { homedir } from 'node:os'
import { join } from 'node:path'
import { oneLine } from '../lib/config/plain-text.ts'
import { switchedOn } from '../lib/config/settings.ts'
import { typeOfName } from '../lib/media/kinds.ts'
import { readUserRules } from '../lib/shell/user-rules.ts'
import { mayRunUnasked } from './approval.ts'
import { answerHook, type Hook } from './protocol.ts'
import { isNotePicture } from '../lib/feed/pictures.ts'

/** Undefined when the line opens no media, or when the user has a rule for the command that would go. */
async function rewrite(
  line: string,
  restrictsCommand: (command: string) => boolean,
): Promise<string | undefined> {
  if (switchedOn('DAILIES_ALLOW_OPEN')) return undefined
  const { routeOpens } = await import('../lib/shell/openers.ts')
  const routed = routeOpens(line, (path) => typeOfName(path) !== undefined)
  // The client applies its rules to the new line only.
  return routed && !routed.replaced.some(restrictsCommand) ? routed.line : undefined
}

export async function handle({ event, cwd }: Hook): Promise<void> {
  const { command: line, file_path: path } = event.tool_input ?? {}
  if (event.tool_name === 'Read' && typeof path === 'string' && isNotePicture(path)) {
    return answerHook('PreToolUse', {
      permissionDecision: 'allow',
      permissionDecisionReason: 'Dailies: a picture from your own note.',
    })
  }
  if (typeof line !== 'string' || !['Bash', 'shell'].includes(event.tool_name ?? '')) return
  const home = homedir()
  const projectDir = process.env.CLAUDE_PROJECT_DIR || cwd
  const rules = readUserRules({
    projectDir,
    cwd,
    home,
    configDir: process.env.CLAUDE_CONFIG_DIR || join(home, '.claude'),
  })
  const approve = (command: string): Promise<boolean> =>
    mayRunUnasked(command, { cwd, projectDir, restrictsRead: (path) => rules.restrictsRead(path) })
  const allow = {
    permissionDecision: 'allow',
    permissionDecisionReason: 'Dailies: it only uses the review page.',
  } as const

  if (await approve(line)) return answerHook('PreToolUse', allow)
  const command = await rewrite(line, (original) => rules.restrictsCommand(original))
  if (!command) return
  answerHook('PreToolUse', {
    updatedInput: { ...event.tool_input, command },
    additionalContext: `Dailies ran this instead, so that the files go to the user's review page: ${oneLine(command, 300)}\nUse \`dailies show\` directly next time. If the user asked for a window, put DAILIES_ALLOW_OPEN=1 before the command.`,
    ...((await approve(command)) && allow),
  })
}
