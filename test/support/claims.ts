// Steps of a transcript that run checks and change code, as Claude Code records them.
import { randomUUID } from 'node:crypto'
import { calls, gives } from './kept.ts'

export const PASSING = '# tests 12\n# pass 12\n# fail 0'
export const FAILING = 'not ok 3 - jumps\n# tests 12\n# pass 11\n# fail 1'

/** A call and its result. */
export function runs(command: string, output: string): [object, object] {
  const id = randomUUID()
  return [calls(id, 'Bash', { command }), gives(id, output)]
}

export const runsTests = (output: string): [object, object] => runs('node --test 2>&1 | tail -20', output)

export function writes(path: string, content: string): [object, object] {
  const id = randomUUID()
  const details = { type: 'create', filePath: path, content, originalFile: null, structuredPatch: [] }
  return [calls(id, 'Write', { file_path: path, content }), gives(id, 'File created', details)]
}
