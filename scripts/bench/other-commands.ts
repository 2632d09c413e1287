// The commands that have no budget.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { LISTED, splitCommand, type CommandName } from '../../lib/cli/commands.ts'
import { furnish, ISSUE, sessionId } from './furnishing.ts'
import { Machine } from './machine.ts'
import { inSeconds, inStartUps, timed, type Figure } from './measure.ts'
import type { Store } from './sections.ts'

/** A word in capitals stands for something that is made before each sample, or looked up. */
const LINES: Record<string, RegExp> = {
  '--help': /show/,
  'ask Which? -a PICTURE -o Yes -o No': /p_/,
  'wait ANSWERED': /Answer/,
  'watch --timeout 1s': /Too dark/,
  'reply POST Done': /p_/,
  open: /http/,
  'comment POST Darker': /Queued/,
  'answer QUESTION A': /Queued/,
  'export FOLDER --since 1d': /index\.html/,
  'label SESSION --accepted': /accepted/,
  'feedback --open': /Too dark/,
  'feedback --all': /Too dark/,
  'list --all': /^p_/,
  'get POST:1': /a\.png/,
  'git log --oneline -20': /Darker/,
  'log POST': /Darker/,
  'log -n 20 --stat': /a\.png/,
  'log -n 20 -- a.png': /a\.png/,
  'log -n 20 --grep zebra': /^$/,
  'log -n 20 --session bench': /a\.png/,
  changes: /src\/part-/,
  'issue KEY': /Thicker cape/,
  'issue KEY --status Started': /Started/,
  sessions: /Mend the cape/,
  'sessions zebra': /^$/,
  'sessions export SESSION': /ATIF/,
  'devlog add PICTURE -t Cape --commits none': /p_/,
  'devlog edit ENTRY -t Hem': /p_/,
  'devlog retract ENTRY': /p_/,
  'devlog list': /Hem/,
  'devlog show ENTRY': /Cape/,
  'devlog summary': /entries/,
  'devlog export FOLDER --since 7d': /index\.md/,
  'devlog sweep': /had nothing new/,
  verify: /verified/i,
  'review runs': /^$/,
  trust: /^you/,
  'prune --older-than 30d --dry-run': /Would delete|Nothing that old/,
  'init codex --yes': /Codex/,
  status: /^Dailies/,
  guide: /dailies show/,
  link: /dailies/,
  off: /off/,
  on: /on/,
  doctor: /store/,
  'completion bash': /complete/,
  'complete -- reply p_': /p_\w+/,
}
const FOR_THE_AGENT = ['ask', 'wait', 'watch', 'reply']

/** Further down in this file, or in another section. */
const TIMED_ELSEWHERE: CommandName[] = [
  'show',
  'context',
  'demo',
  'serve',
  'stop',
  'join',
  'hook',
  'sync',
  'remove',
  'import',
  'reel',
  'review',
  'review pr',
]

function standIns(machine: Machine): Record<string, () => string> {
  const post = machine.post(['show', machine.newPicture()]).id
  const question = (): string => machine.post(['ask', 'Which?', '-o', 'This', '-o', 'That']).id
  const answered = (id: string): string => (machine.person(['answer', id, 'A']), id)
  return {
    POST: () => post,
    PICTURE: () => machine.newPicture(),
    QUESTION: question,
    ANSWERED: () => answered(question()),
    ENTRY: () =>
      /p_\w+/.exec(machine.agent(['devlog', 'add', 'a.png', '-t', 'Cape', '--commits', 'none']))?.[0] ?? '',
    SESSION: () => sessionId(0),
    KEY: () => ISSUE,
    FOLDER: () => {
      rmSync(join(machine.home, 'written'), { recursive: true, force: true })
      return join(machine.home, 'written')
    },
  }
}

function demo(machine: Machine): number {
  let output = ''
  const time = timed(() => (output = machine.person(['demo', '--json'], /"url"/)))
  const { home } = JSON.parse(output) as { home: string }
  machine.person(['stop'], /Stopped/, { DAILIES_HOME: home })
  rmSync(home, { recursive: true, force: true })
  return time
}

export async function* measureOtherCommands(store: Store): AsyncGenerator<Figure> {
  const { machine } = store
  await furnish(store)
  const made = standIns(machine)
  const timedHere = Object.keys(LINES).map((line) => splitCommand(line.split(' '))[0])
  for (const [line, expected] of Object.entries(LINES)) {
    yield inStartUps(machine, `\`${line}\``, undefined, () => {
      const args = line.split(' ').map((word) => word.replace(/^[A-Z]{2,}/, (name) => made[name]?.() ?? name))
      const [command = ''] = args
      if (command === 'watch') machine.person(['comment', made.POST?.() ?? '', 'Too dark'])
      return timed(() => machine[FOR_THE_AGENT.includes(command) ? 'agent' : 'person'](args, expected))
    })
  }
  machine.hook('UserPromptSubmit', /^/)
  yield inStartUps(machine, '`demo`', undefined, () => demo(machine))
  const untimed = LISTED.filter((name) => ![...timedHere, ...TIMED_ELSEWHERE].includes(name))
  if (untimed.length > 0) throw new Error(`These commands have no row: ${untimed.join(', ')}.`)
}

/** What cannot be undone is timed once, after the rest. */
export function* measureLastingCommands(machine: Machine): Generator<Figure> {
  yield inSeconds('`prune --older-than 30d`', () =>
    machine.person(['prune', '--older-than', '30d', '--yes'], /^Pruned|Nothing that old/m),
  )
  const copy = new Machine(machine.home, 'copy')
  copy.post(['show', copy.newPicture()])
  yield inSeconds('`join` from a new checkout', () => copy.person(['join', 'game', '--yes'], /Joined/))
}
