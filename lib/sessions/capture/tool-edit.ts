// What a hook event says that an edit tool did.
import { resolve } from 'node:path'
import * as v from 'valibot'
import type { HookEvent } from '../../../schemas/hook-event.ts'

export interface ToolEdit {
  path: string
  /** It was there before, though git may never have seen it. */
  existed?: boolean
  /** Absent when the event does not say, and the file must be compared with its last snapshot. */
  told?: {
    /** Null for a new file. */
    before: string | null
    /** What it may have become. The first is the likeliest. */
    after: string[]
  }
}

const text = v.nullish(v.string())
const Input = v.object({ file_path: text, notebook_path: text, command: v.fallback(text, undefined) })
const Response = v.fallback(
  v.object({
    type: text,
    content: text,
    originalFile: text,
    oldString: text,
    newString: text,
    replaceAll: v.nullish(v.boolean()),
    original_file: text,
    updated_file: text,
  }),
  {},
)

const EDIT_TOOLS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit']
const PATCHED_FILE = /^\*\*\* ((?:Add|Update|Delete) File|Move to): (.+?)\r?$/gm

function toldBy(response: v.InferOutput<typeof Response>): ToolEdit['told'] {
  const { type, content, oldString, newString, replaceAll, updated_file: updated } = response
  const before = response.originalFile ?? response.original_file
  const whole = content ?? updated
  if (typeof whole === 'string')
    return type === 'create'
      ? { before: null, after: [whole] }
      : typeof before === 'string'
        ? { before, after: [whole] }
        : undefined
  if (
    typeof before !== 'string' ||
    !oldString ||
    typeof newString !== 'string' ||
    !before.includes(oldString)
  )
    return undefined
  const replaced = (old: string): string =>
    replaceAll ? before.replaceAll(old, () => newString) : before.replace(old, () => newString)
  // When it deletes a text, the client takes the line's end with it.
  const withLineEnd = newString === '' && !oldString.endsWith('\n') && before.includes(`${oldString}\n`)
  return { before, after: [...(withLineEnd ? [replaced(`${oldString}\n`)] : []), replaced(oldString)] }
}

/** Empty for any other tool, and for one that failed. */
export function toolEditsIn(event: HookEvent, cwd: string): ToolEdit[] {
  const input = v.safeParse(Input, event.tool_input)
  if (event.hook_event_name !== 'PostToolUse' || !input.success) return []
  const { file_path: file, notebook_path: notebook, command } = input.output
  if (event.tool_name === 'apply_patch')
    return [...(command?.matchAll(PATCHED_FILE) ?? [])].map(([, action = '', path = '']) => ({
      path: resolve(cwd, path),
      existed: /^(?:Update|Delete)/.test(action),
    }))
  const path = EDIT_TOOLS.includes(event.tool_name ?? '') ? (file ?? notebook) : undefined
  return path ? [{ path: resolve(cwd, path), told: toldBy(v.parse(Response, event.tool_response)) }] : []
}
