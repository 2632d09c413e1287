// What keeping a transcript costs. The client runs this hook in the background.
import { randomUUID } from 'node:crypto'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import hooks from '../../hooks/hooks.json'
import { installRoot } from '../../lib/config/paths.ts'
import type { Machine } from './machine.ts'
import { median, timed, type Figure } from './measure.ts'

/** Most of a turn's time is a fixed wait, so the samples differ little. */
const ROUNDS = 7
const OUTPUT = Array.from({ length: 200 }, (_, line) => `src/a.ts:${line}: const token = read(${line})`).join(
  '\n',
)

class Session {
  private readonly id = randomUUID()
  private readonly machine: Machine
  private readonly path: string
  private turns = 0

  constructor(machine: Machine, megabytes: number) {
    this.machine = machine
    this.path = join(machine.home, `${this.id}.jsonl`)
    for (let bytes = 0; bytes < megabytes * 1e6;) bytes += this.addTurn()
  }

  addTurn(): number {
    const id = randomUUID()
    const lines = [
      ['user', `Turn ${++this.turns}.`],
      ['assistant', [{ type: 'tool_use', id, name: 'Bash', input: { command: 'grep -rn token src' } }]],
      ['user', [{ type: 'tool_result', tool_use_id: id, content: OUTPUT }]],
    ].map(([type, content]) => {
      const record = { type, uuid: randomUUID(), timestamp: new Date(), cwd: this.machine.project }
      return `${JSON.stringify({ ...record, message: { role: type, content } })}\n`
    })
    appendFileSync(this.path, lines.join(''))
    return lines.join('').length
  }

  /** In milliseconds. */
  keep(): number {
    const { id, machine, path } = this
    const event = {
      session_id: id,
      cwd: machine.project,
      hook_event_name: 'SubagentStop',
      transcript_path: path,
    }
    const line = hooks.hooks.SubagentStop[0]?.hooks[0]?.command ?? ''
    const env = { ...machine.agentEnv, CLAUDE_PLUGIN_ROOT: installRoot }
    return timed(() => machine.run('sh', ['-c', line], env, /^$/, JSON.stringify(event)))
  }
}

function keptBytes(machine: Machine): number {
  const { kept } = JSON.parse(machine.person(['status', '--json'])) as { kept: { transcriptBytes: number } }
  return kept.transcriptBytes
}

export function* measureTranscripts(machine: Machine): Generator<Figure> {
  const [small, large] = [new Session(machine, 1), new Session(machine, 100)]
  small.keep()
  yield { what: 'Keeping a 100 MB transcript at once', unit: 's', value: large.keep() / 1000 }

  let kept = keptBytes(machine)
  const turnOf = (session: Session): number => {
    const before = kept
    session.addTurn()
    const time = session.keep()
    kept = keptBytes(machine)
    if (kept === before) throw new Error('The turn was not kept.')
    return time
  }
  const rounds = Array.from({ length: ROUNDS }, () => [turnOf(small), turnOf(large)] as const)
  const [ofSmall, ofLarge] = [median(rounds.map(([time]) => time)), median(rounds.map(([, time]) => time))]
  yield {
    what: 'Keeping one more turn, at 100 MB over at 1 MB',
    unit: '×',
    value: ofLarge / ofSmall,
    budget: 1.2,
    ms: ofLarge,
  }

  const { id } = machine.post(['show', machine.newPicture(), '--title', 'A title that no transcript quotes'])
  yield {
    what: '`remove` of a post, searching 100 MB of transcripts',
    unit: 's',
    value: timed(() => machine.agent(['remove', id, '--yes'], /Removed 1 post/)) / 1000,
    budget: 10,
  }
}
