// The edits behind a tool's result: from what the client recorded of them, or else from the request.
import type { Call, FileEdit, Hunk, Result } from '../../model/events.ts'
import { asFields, asInteger, asList, asText, type Fields } from '../fields.ts'
import { isHunkLine, replacement, wholeFile } from '../hunks.ts'

type Change = Omit<FileEdit, 'kind' | 'callId'>

function hunksIn(patch: unknown): Hunk[] {
  return asList(patch)
    .map(asFields)
    .map(({ oldStart, newStart, lines }) => ({
      oldStart: asInteger(oldStart),
      newStart: asInteger(newStart),
      lines: asList(lines).filter(isHunkLine),
    }))
}

function replaced(before: unknown, after: unknown): Hunk {
  return replacement(asText(before) ?? '', asText(after) ?? '')
}

function recordedChange(details: Fields): Change | undefined {
  const path = asText(details.filePath)
  if (path && details.type === 'create')
    return { path, change: 'create', hunks: [wholeFile(asText(details.content) ?? '')] }
  if (path && Array.isArray(details.structuredPatch))
    return { path, change: 'update', hunks: hunksIn(details.structuredPatch) }
  const notebook = asText(details.notebook_path)
  if (!notebook) return undefined
  return { path: notebook, change: 'update', hunks: [replaced(details.old_source, details.new_source)] }
}

function requestedChange({ tool, input }: Call, output: string): Change | undefined {
  const path = asText(input.file_path) ?? asText(input.notebook_path)
  if (!path) return undefined
  const update = (hunks: Hunk[]): Change => ({ path, change: 'update', hunks })
  switch (tool) {
    case 'Write':
      return output.startsWith('File created')
        ? { path, change: 'create', hunks: [wholeFile(asText(input.content) ?? '')] }
        : update([replaced('', input.content)])
    case 'Edit':
    case 'MultiEdit': {
      const edits = tool === 'Edit' ? [input] : asList(input.edits).map(asFields)
      return update(edits.map((edit) => replaced(edit.old_string, edit.new_string)))
    }
    case 'NotebookEdit':
      return update([replaced('', input.new_source)])
    default:
      return undefined
  }
}

/** The client lists every changed file, but has hunks for only some. */
function shellChanges({ files, changedFiles }: Fields): Change[] {
  const changes = new Map<string, Change>()
  const listed = asList(changedFiles).map((filePath): Fields => ({ filePath }))
  for (const { filePath: path, hunks, created, deleted } of [...listed, ...asList(files).map(asFields)]) {
    const change = created ? 'create' : deleted ? 'delete' : 'update'
    if (typeof path === 'string') changes.set(path, { path, change, hunks: hunksIn(hunks) })
  }
  return [...changes.values()]
}

function changesOf({ call, outcome, output }: Result, details: Fields): Change[] {
  if (details.bashEditDiff) return shellChanges(asFields(details.bashEditDiff))
  if (outcome !== 'ok') return []
  const change = recordedChange(details) ?? (call && requestedChange(call, output))
  return change ? [change] : []
}

export function editsOf(result: Result, details: Fields): FileEdit[] {
  return changesOf(result, details).map((change) => ({ kind: 'edit', callId: result.callId, ...change }))
}
