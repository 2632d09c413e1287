import { finishRemovalSoon, syncUnlessWatched } from '../config/errands.ts'
import { codeOf, messageOf, UserError } from '../config/errors.ts'
import { exitSoon } from '../config/exit.ts'
import { explain } from '../config/explain.ts'
import { log, logPath } from '../config/log.ts'
import { print, printError } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { inAgentShell } from '../config/settings.ts'
import { VERSION } from '../config/version.ts'
import { readAsAgent } from '../store/trust.ts'
import { replaceOlderWatcher, reviveWatcher } from '../site/control.ts'
import { Arguments } from './arguments.ts'
import { COMMANDS, isCommand, LISTED, parseCommand, splitCommand, type CommandName } from './commands.ts'
import { commandHelp, familyHelp, generalHelp } from './help.ts'

/** Gives the exit status, or nothing for 0. */
type Run = (args: Arguments) => number | void | Promise<number | void>

// Loaded one at a time, so a command pays only for its own code.
const LOADERS: Record<CommandName, () => Promise<{ run: Run }>> = {
  show: () => import('./show.ts'),
  ask: () => import('./ask.ts'),
  wait: () => import('./wait.ts'),
  watch: () => import('./watch.ts'),
  reply: () => import('./reply.ts'),
  open: () => import('./open.ts'),
  comment: () => import('./comment.ts'),
  answer: () => import('./answer.ts'),
  export: () => import('./export.ts'),
  demo: () => import('./demo.ts'),
  context: () => import('./context.ts'),
  feedback: () => import('./feedback.ts'),
  list: () => import('./list.ts'),
  get: () => import('./get.ts'),
  git: () => import('./git.ts'),
  log: () => import('./log.ts'),
  sync: () => import('./sync.ts'),
  trust: () => import('./trust.ts'),
  join: () => import('./join.ts'),
  remove: () => import('./remove.ts'),
  prune: () => import('./prune.ts'),
  import: () => import('./import.ts'),
  doctor: () => import('./doctor.ts'),
  sessions: () => import('./sessions.ts'),
  verify: () => import('./verify.ts'),
  label: () => import('./label.ts'),
  'devlog add': () => import('./devlog-add.ts'),
  'devlog edit': () => import('./devlog-edit.ts'),
  'devlog retract': () => import('./devlog-retract.ts'),
  'devlog sweep': () => import('./devlog-sweep.ts'),
  changes: () => import('./changes.ts'),
  issue: () => import('./issue.ts'),
  'devlog list': () => import('./devlog-list.ts'),
  'devlog show': () => import('./devlog-show.ts'),
  'devlog summary': () => import('./devlog-summary.ts'),
  'devlog export': () => import('./devlog-export.ts'),
  review: () => import('./review.ts'),
  'review pr': () => import('./review.ts'),
  reel: () => import('./reel.ts'),
  'review runs': () => import('./review-runs.ts'),
  init: () => import('./init.ts'),
  status: () => import('./status.ts'),
  guide: () => import('./guide.ts'),
  link: () => import('./link.ts'),
  completion: () => import('./completion.ts'),
  complete: () => import('./complete.ts'),
  off: () => import('./on-off.ts'),
  on: () => import('./on-off.ts'),
  serve: () => import('./serve.ts'),
  stop: () => import('./stop.ts'),
  hook: () => import('./hook.ts'),
  background: () => import('./background.ts'),
}

/** The others start, stop or report on the watcher themselves, or have nothing to do with it. */
const REVIVING: readonly CommandName[] = [
  'wait',
  'watch',
  'reply',
  'comment',
  'answer',
  'context',
  'feedback',
  'list',
  'get',
]

/** They commit, and start no watcher that would send that on. */
const WRITING: readonly CommandName[] = [
  'reply',
  'comment',
  'answer',
  'remove',
  'prune',
  'import',
  'trust',
  'issue',
  'label',
  'devlog sweep',
]

/** They finish an interrupted removal themselves, report on it, or must start nothing. */
const SETTLING: readonly CommandName[] = [
  'sync',
  'remove',
  'prune',
  'doctor',
  'background',
  'stop',
  'completion',
  'complete',
]

/** These work on the store whoever starts them, and print no post's words for an agent. */
const ON_EVERY_POST: readonly CommandName[] = ['background', 'serve', 'export', 'sync', 'prune', 'import']

const ASKS_FOR_HELP = ['', 'help', '--help', '-h']

async function withoutCommand(name: string, [word = '']: readonly string[]): Promise<void> {
  const help = familyHelp(name)
  if (help && ASKS_FOR_HELP.includes(word)) return print(help)
  const [typed, listing] = help ? [`${name} ${word}`, `dailies ${name}`] : [name, 'dailies']
  const { resembles } = await import('../config/near-miss.ts')
  const meant = [1, 2].flatMap((edits) => LISTED.filter((one) => resembles(typed, one, edits)))[0]
  const next = meant ? `Did you mean "${meant}"? ` : ''
  throw new UserError(
    'usage',
    `There is no command "${oneLine(typed)}". ${next}"${listing} --help" lists them.`,
  )
}

async function dispatch(line: readonly string[]): Promise<number | void> {
  const [name, words] = splitCommand(line)
  if (['version', '--version', '-v'].includes(name)) return print(VERSION)
  if (ASKS_FOR_HELP.includes(name)) {
    const [topic] = splitCommand(words)
    if (isCommand(topic)) return print(commandHelp(topic))
    if (/^\w/.test(topic) && topic !== 'help') return withoutCommand(topic, words.slice(1))
    return print(generalHelp(words.includes('--all')))
  }
  if (!isCommand(name)) return withoutCommand(name, words)

  const forGit = name === 'git' && !['--help', '-h'].includes(words[0] ?? '-h')
  const args = forGit
    ? new Arguments(
        name,
        words.map((value) => ({ value })),
      )
    : parseCommand(name, words)
  if (args.has('help') || (words.length === 0 && ['show', 'ask', 'git'].includes(name)))
    return print(commandHelp(name))
  if (REVIVING.includes(name)) reviveWatcher()
  // Entire drops the variables that would show an agent's shell.
  const mayBeAgent = inAgentShell() || process.env.ENTIRE_CLI_VERSION
  if (mayBeAgent && !ON_EVERY_POST.includes(name)) readAsAgent()
  if (COMMANDS[name].group === 'Keeping the store') await replaceOlderWatcher()
  if (!SETTLING.includes(name)) finishRemovalSoon()
  const status = await (await LOADERS[name]()).run(args)
  if (WRITING.includes(name)) syncUnlessWatched()
  return status
}

function report(error: unknown): number {
  // The reader has gone, as after `| head`.
  if (codeOf(error) === 'EPIPE') return 141
  const words = explain(error)
  if (!words) log(`dailies ${process.argv[2]}`, error)
  printError(`dailies: ${words ?? `Something went wrong: ${messageOf(error)}. Details are in ${logPath()}.`}`)
  return 1
}

export function main(): void {
  void dispatch(process.argv.slice(2))
    .catch(report)
    .then((status) => exitSoon(status ?? 0))
}
