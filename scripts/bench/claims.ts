// Stop on a long transcript, with the recording hook level with it, a step behind, and not reading it at all.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Machine } from './machine.ts'
import { inStartUps, timed, type Figure } from './measure.ts'

const TRANSCRIPT_BYTES = 100 * 2 ** 20
const SOURCE = Array.from(
  { length: 120 },
  (_, line) => `${line}\tconst value${line} = compute("${line}")`,
).join('\n')

export async function* measureClaims(machine: Machine): AsyncGenerator<Figure> {
  const path = join(machine.home, 'claims.jsonl')
  let count = 0
  const line = (type: string, block: object): string =>
    `${JSON.stringify({ type, uuid: `u${++count}`, timestamp: new Date(count * 1000).toISOString(), cwd: machine.project, message: { id: `m${count}`, content: [block] } })}\n`
  const use = (name: string, input: object, content: string): string => {
    const id = `call${count}`
    return (
      line('assistant', { type: 'tool_use', id, name, input }) +
      line('user', { type: 'tool_result', tool_use_id: id, content })
    )
  }
  const run = (failed: number): string =>
    use(
      'Bash',
      { command: 'npm test 2>&1 | tail -40' },
      `${'✔ a test (1ms)\n'.repeat(30)}ℹ tests 40\nℹ suites 0\nℹ pass ${40 - failed}\nℹ fail ${failed}\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0\nℹ duration_ms 900`,
    )
  const step = (): string => {
    const file = { file_path: join(machine.project, `src/part${count % 50}.ts`) }
    const edit = { ...file, old_string: `compute("${count}")`, new_string: `compute(${count})` }
    return (
      use('Read', file, SOURCE) +
      use('Bash', { command: `grep -rn value${count} src | head` }, SOURCE.slice(0, 800)) +
      use('Edit', edit, 'Updated') +
      run(0)
    )
  }
  for (let size = 0; size < TRANSCRIPT_BYTES;) {
    const steps = Array.from({ length: 100 }, step).join('')
    appendFileSync(path, steps)
    size += steps.length
  }
  const stop = (message: string, expected: RegExp, before = ''): number => {
    appendFileSync(path, before + line('assistant', { type: 'text', text: message }))
    const event = { transcript_path: path, last_assistant_message: message, background_tasks: [] }
    return timed(() => machine.hook('Stop', expected, event))
  }
  const recorded = (steps: string): string => {
    appendFileSync(path, steps)
    const event = { transcript_path: path, tool_name: 'Bash', tool_input: { command: 'npm test' } }
    machine.hook('PostToolUse', /^$/, event)
    return ''
  }
  const at = '100 MB transcript: Stop,'
  yield inStartUps(machine, `${at} no claim`, 0.25, () =>
    stop('I renamed the function and its callers.', /^$/),
  )
  // Each gives what is still to be written, of some work and the run that ends it.
  const ways: [string, (work: string, last: string) => string][] = [
    [', with no recording hook', (work, last) => work + last],
    [', its last run not yet recorded', (work, last) => recorded(work) + last],
    ['', (work, last) => recorded(work + last)],
  ]
  for (const [way, unrecorded] of ways) {
    const claim = (what: string, message: string, failed: number): Promise<Figure> =>
      inStartUps(
        machine,
        `${at} ${what}${way}`,
        2.5,
        () => stop(message, failed ? /You wrote/ : /^$/, unrecorded(step(), run(failed))),
        11,
      )
    yield claim('a verified claim', 'All tests pass.', 0)
    yield claim('a contradicted claim', 'All tests pass.', 1)
    yield claim('a claim with no run to find', 'Lint is clean.', 0)
  }
}
