// The patch language of Codex's apply_patch.
import type { FileEdit } from '../../model/events.ts'
import { isHunkLine } from '../hunks.ts'

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)/
const MOVE_HEADER = '*** Move to: '

/** `text` may be a shell line with the patch inside it. Paths are as the patch gives them. */
export function editsInPatch(text: string, callId: string): FileEdit[] {
  const edits: FileEdit[] = []
  let edit: FileEdit | undefined
  for (const line of text.split(/\r?\n/)) {
    const [, verb, path] = FILE_HEADER.exec(line) ?? []
    if (path) {
      const change = verb === 'Add' ? 'create' : verb === 'Delete' ? 'delete' : 'update'
      const hunks = change === 'create' ? [{ oldStart: 0, newStart: 1, lines: [] }] : []
      edits.push((edit = { kind: 'edit', callId, path: path.trim(), change, hunks }))
    } else if (!edit || line.startsWith('*** End Patch')) edit = undefined
    else if (line.startsWith(MOVE_HEADER)) edit.movedTo = line.slice(MOVE_HEADER.length).trim()
    else if (line.startsWith('@@')) edit.hunks.push({ lines: [] })
    else if (line === '' || isHunkLine(line)) {
      if (edit.hunks.length === 0) edit.hunks.push({ lines: [] })
      edit.hunks.at(-1)?.lines.push(line || ' ')
    }
  }
  // Several `@@` lines in a row narrow down one place.
  return edits.map((each) => ({ ...each, hunks: each.hunks.filter(({ lines }) => lines.length > 0) }))
}
