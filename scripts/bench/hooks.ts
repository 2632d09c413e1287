// The hooks that the agent waits for, and the wake.
import { sleep } from '../../lib/config/processes.ts'
import type { Machine } from './machine.ts'
import { inStartUps, ROUNDS_WITH_ROOM, timed, type Figure } from './measure.ts'

const SILENT = /^$/
const NOTE = /Too dark/
const IDLE_ROUNDS = 11
const bash = (command: string): object => ({ tool_name: 'Bash', tool_input: { command } })
const ORDINARY = bash('npm test -- --watch=false')

export async function* measureHooks(machine: Machine): AsyncGenerator<Figure> {
  const hook =
    (...call: Parameters<Machine['hook']>) =>
    (): number =>
      timed(() => machine.hook(...call))
  const codexHook = (name: string, event: string, expected: RegExp) => (): number =>
    timed(() => machine.hookLine(`sh "$CLAUDE_PLUGIN_ROOT/hooks/run.sh" ${name}`, event, expected, ORDINARY))
  const start = hook('SessionStart', /watchPaths/, { source: 'startup' })
  const { id } = machine.post(['show', machine.newPicture()])
  const afterNote = (sample: () => number) => async (): Promise<number> => {
    machine.person(['comment', id, 'Too dark'])
    await sleep(20)
    return sample()
  }
  const ending = (): number => {
    const time = hook('SessionEnd', SILENT, { reason: 'logout' })()
    start()
    return time
  }

  const idle = {
    'PreToolUse, an ordinary command': hook('PreToolUse', SILENT, ORDINARY),
    'Prompt, nothing waiting': hook('UserPromptSubmit', SILENT, { prompt: 'Go on' }),
    'Stop, nothing waiting': hook('Stop', SILENT),
    'FileChanged, nothing waiting': hook('FileChanged', SILENT),
    'Codex: before an ordinary command': codexHook('before-wait', 'PreToolUse', SILENT),
    'Codex: after it, nothing waiting': codexHook('post-tool-use', 'PostToolUse', SILENT),
  }
  const working = {
    SessionStart: start,
    'PreToolUse, approving `show`': hook('PreToolUse', /"allow"/, bash('dailies show a.png')),
    'PreToolUse, rewriting an open': hook('PreToolUse', /updatedInput/, bash('xdg-open a.png')),
    CwdChanged: hook('CwdChanged', /watchPaths/),
    'Prompt, handing over a note': afterNote(hook('UserPromptSubmit', NOTE)),
    'Stop, handing over a note': afterNote(hook('Stop', NOTE)),
    'FileChanged, waking with a note': afterNote(hook('FileChanged', NOTE)),
    'Codex: after a command, handing over a note': afterNote(codexHook('post-tool-use', 'PostToolUse', NOTE)),
    SessionEnd: ending,
  }
  machine.hook('UserPromptSubmit', /^/)
  for (const [what, sample] of Object.entries(idle))
    yield inStartUps(machine, what, 0.25, sample, IDLE_ROUNDS)
  for (const [what, sample] of Object.entries(working))
    yield inStartUps(machine, what, 2.5, sample, ROUNDS_WITH_ROOM)
}
