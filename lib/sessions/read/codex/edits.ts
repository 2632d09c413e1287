// The edits of Codex's apply_patch: from what the client recorded of them, or else from the patch.
import { posix } from 'node:path'
import type { Call, FileEdit } from '../../model/events.ts'
import { asFields, asText } from '../fields.ts'
import { hunksOfDiff, isHunkLine, replacement, wholeFile } from '../hunks.ts'

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)/
const RUNS_PATCH = /^(?:cd (\S+) && )?apply_?patch\b/
const MOVE_HEADER = '*** Move to: '

/** `text` may be a shell line with the patch inside it. Paths are as the patch gives them. */
function editsInPatch(text: string, callId: string): FileEdit[] {
  const edits: FileEdit[] = []
  let edit: FileEdit | undefined
  for (const line of text.split(/\r?\n/)) {
    const [, verb, path] = FILE_HEADER.exec(line) ?? []
    if (path) {
      const change = verb === 'Add' ? 'create' : verb === 'Delete' ? 'delete' : 'update'
      const hunks = change === 'create' ? [wholeFile('')] : []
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

export function requestedEdits({ id, tool, input, command = '' }: Call, cwd: string | undefined): FileEdit[] {
  const inShell = RUNS_PATCH.exec(command)
  const patch = tool === 'apply_patch' ? asText(input.input) : inShell && command
  if (!patch) return []
  const located = (path: string): string =>
    [cwd, asText(input.workdir), inShell?.[1], path].reduce<string>(
      (base, next = '') => (posix.isAbsolute(next) ? next : posix.join(base, next)),
      '',
    )
  return editsInPatch(patch, id).map((edit) => ({
    ...edit,
    path: located(edit.path),
    movedTo: edit.movedTo && located(edit.movedTo),
  }))
}

export function recordedEdits(changes: unknown, callId: string): FileEdit[] {
  return Object.entries(asFields(changes)).map(([path, recorded]) => {
    const { type, content, unified_diff, move_path } = asFields(recorded)
    const [about, text] = [{ kind: 'edit', callId, path } as const, asText(content) ?? '']
    if (type === 'add') return { ...about, change: 'create', hunks: [wholeFile(text)] }
    if (type === 'delete') return { ...about, change: 'delete', hunks: [replacement(text, '')] }
    return {
      ...about,
      change: 'update',
      movedTo: asText(move_path),
      hunks: hunksOfDiff(asText(unified_diff) ?? ''),
    }
  })
}
