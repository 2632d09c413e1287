import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { seeded } from '../support/seeded.ts'
import { BIN, createWorld } from '../support/world.ts'
import { damaged, fieldsOf } from './arbitraries.ts'

const HOOKS = ['session-start', 'pre-tool-use', 'stop', 'session-end', 'cwd-changed', 'record', 'record']
/** What Node and V8 say of a value that nobody checked. */
const UNCHECKED = /Cannot (?:read|convert)|is not (?:a function|iterable)|must be (?:a|of type)|malformed$/m

test('no event makes a hook fail, or speak of a fault of its own', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  project.write('a.txt', 'a')
  const common = { session_id: 'a', cwd: '.', transcript_path: 'a.txt', hook_event_name: 'PostToolUse' }
  const events = damaged(
    { ...common, tool_name: 'Bash', tool_input: { command: 'git log; open a.png' }, tool_response: {} },
    { ...common, tool_name: 'Write', tool_input: { file_path: 'a.txt' }, tool_response: { content: 'a' } },
    { ...common, hook_event_name: 'Stop', last_assistant_message: 'All tests pass.', new_cwd: '.' },
  )
  const property = fc.asyncProperty(fc.constantFrom(...HOOKS), events, async (hook, event) => {
    // A path that was made up must not lead out of the project.
    for (const [holder, key] of fieldsOf(event))
      if (/(?:cwd|path)$/.test(key) && typeof holder[key] === 'string')
        holder[key] = `${project.path}/${holder[key].replaceAll('..', '')}`
    const options = { cwd: project.path, input: JSON.stringify(event) }
    const { status, stdout, stderr } = await world.start(BIN, ['hook', hook], options).done
    assert.equal(status, 0)
    assert.equal(typeof JSON.parse(stdout || '{}'), 'object')
    assert.doesNotMatch(stderr, UNCHECKED)
  })
  await fc.assert(property, { ...seeded(10, 5), endOnFailure: true })
})
