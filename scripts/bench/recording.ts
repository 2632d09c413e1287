// What recording costs. The client runs these hooks in the background, so none of it is the agent's time.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import hooks from '../../hooks/hooks.json'
import type { Machine } from './machine.ts'
import { inStartUps, timed, type Figure } from './measure.ts'

export async function* measureRecording(machine: Machine): AsyncGenerator<Figure> {
  const afterAnEdit = hooks.hooks.PostToolUse.flatMap((group) => group.hooks)
  const before = hooks.hooks.PreToolUse.filter(({ matcher }) => new RegExp(matcher).test('Edit'))
  yield {
    what: 'Hooks that an edit waits for',
    unit: 'times',
    value: before.length + afterAnEdit.filter((hook) => !hook.async).length,
    budget: 0,
  }

  const path = join(machine.project, 'edited.ts')
  const version = (number: number): string =>
    Array.from({ length: 300 }, (_, line) => `const line${line} = ${line === 150 ? number : line}\n`).join('')
  let count = 0
  writeFileSync(path, version(count))
  execFileSync('git', ['add', 'edited.ts'], { cwd: machine.project, env: machine.env })
  const after = (tool_name: string, fields: object): number => {
    writeFileSync(path, version(++count))
    return timed(() => machine.hook('PostToolUse', /^$/, { tool_name, ...fields }))
  }
  after('Bash', {})
  yield inStartUps(machine, 'Recording an edit, in the background', undefined, () =>
    after('Write', {
      tool_input: { file_path: path },
      tool_response: { type: 'update', originalFile: version(count), content: version(count + 1) },
    }),
  )
  yield inStartUps(machine, 'Recording a shell edit, in the background', undefined, () => after('Bash', {}))
  for (const name of ['SessionStart', 'UserPromptSubmit', 'Stop'] as const) {
    yield inStartUps(machine, `Recording at ${name}, in the background`, undefined, () =>
      timed(() => machine.hook(name, /^$/, {}, 1)),
    )
  }
  yield inStartUps(machine, 'Recording after a failed command, in the background', undefined, () => {
    writeFileSync(path, version(++count))
    return timed(() => machine.hook('PostToolUseFailure', /^$/, { tool_name: 'Bash' }))
  })
  if (!machine.person(['changes']).includes('edited.ts')) throw new Error('No edit was recorded.')
}
