import { randomBytes } from 'node:crypto'
import { appendFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sleep } from '../../lib/config/processes.ts'
import type { Machine } from './machine.ts'
import { inStartUps, timed, type Figure } from './measure.ts'

const SILENT = /^$/
const bash = (command: string): object => ({ tool_name: 'Bash', tool_input: { command } })

export async function* measureHooks(machine: Machine): AsyncGenerator<Figure> {
  const hook = (what: string, budget: number, ...call: Parameters<Machine['hook']>): Promise<Figure> =>
    inStartUps(machine, what, budget, () => timed(() => machine.hook(...call)))
  yield hook('SessionStart', 2.5, 'SessionStart', /watchPaths/, { source: 'startup' })
  const { id } = machine.post(['show', machine.newPicture()])
  machine.hook('UserPromptSubmit', /^/)
  yield hook('PreToolUse, an ordinary command', 0.25, 'PreToolUse', SILENT, bash('npm test -- --watch=false'))
  yield hook('Prompt, nothing waiting', 0.25, 'UserPromptSubmit', SILENT, { prompt: 'Go on' })
  yield hook('Stop, nothing waiting', 0.25, 'Stop', SILENT)
  yield hook('PreToolUse, approving `show`', 2.5, 'PreToolUse', /"allow"/, bash('dailies show a.png'))
  yield hook('PreToolUse, rewriting an open', 2.5, 'PreToolUse', /updatedInput/, bash('xdg-open a.png'))
  yield hook('CwdChanged', 2.5, 'CwdChanged', /watchPaths/)
  for (const [what, name] of [
    ['Prompt', 'UserPromptSubmit'],
    ['Stop', 'Stop'],
  ] as const) {
    yield inStartUps(machine, `${what}, handing over a note`, 2.5, async () => {
      machine.person(['comment', id, 'Too dark'])
      await sleep(20)
      return timed(() => machine.hook(name, /Too dark/))
    })
  }
}

export async function* measureCommands(machine: Machine): AsyncGenerator<Figure> {
  yield inStartUps(machine, '`show` of a 300 KB picture', 2.5, () => {
    const picture = machine.newPicture()
    return timed(() => machine.agent(['show', picture], /Shown 1 file/))
  })
  const reads = { list: /a\.png/, context: /a\.png/, feedback: /Too dark/ }
  for (const [command, expected] of Object.entries(reads)) {
    yield inStartUps(machine, `\`${command}\``, 2.5, () => timed(() => machine.agent([command], expected)))
  }
  yield inStartUps(machine, '`log -n 20`', 3, () => timed(() => machine.agent(['log', '-n', '20'], /a\.png/)))
  const afterPacking = (): number => {
    machine.person(['git', 'repack', '-d', '-q', '-n'])
    const picture = machine.newPicture()
    return timed(() => machine.agent(['show', picture]))
  }
  yield inStartUps(machine, '`show`, first after packing', 4.5, afterPacking, 5)
}

/** On Linux, `maxRSS` starts from the size of the parent process, which here is the benchmark. */
const PEAK_PROBE = `process.on('exit', () => console.log(process.platform === 'linux'
  ? require('fs').readFileSync('/proc/self/status', 'utf8')
  : 'VmHWM: ' + process.resourceUsage().maxRSS))`

export function measureLargeVideo(machine: Machine): Figure {
  const [video, probe] = [join(machine.project, 'large.mp4'), join(machine.home, 'peak.cjs')]
  for (let part = 0; part < 50; part++) appendFileSync(video, randomBytes(10 * 2 ** 20))
  writeFileSync(probe, PEAK_PROBE)
  const output = machine.agent(['show', video], /Shown 1 file/, { NODE_OPTIONS: `--require ${probe}` })
  rmSync(video)
  return {
    what: '`show` of a 500 MB video, peak memory',
    unit: 'MB',
    value: Number(/VmHWM:\s*(\d+)/.exec(output)?.[1]) / 1024,
    budget: 150,
  }
}
