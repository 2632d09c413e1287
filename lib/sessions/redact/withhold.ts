// Takes the content out of a part of a record that is about a secret file, and leaves what says how things went.
import { isFields, parseFields } from '../read/fields.ts'
import { WITHHELD } from './marker.ts'

export const PATH_KEYS = ['file_path', 'filePath', 'filename', 'notebook_path', 'path', 'glob']

/** Their values are the client's own words. */
const STRUCTURE = new Set([
  ...PATH_KEYS,
  ...`type role name status id uuid call_id tool_use_id toolUseId toolUseID parentToolUseID parentUuid sessionId
      agentId timestamp cwd workdir gitBranch version displayPath move_path changedFiles filenames mode
      backgroundTaskId persistedOutputPath`.split(/\s+/),
])

const STATUS_LINES =
  /^(?:(?:(?:Error: )?Exit code:? -?\d+|Process (?:exited with code|running with session ID) -?\d+|Chunk ID: \w+|Wall time:? [\d.]+ seconds|Original token count: \d+|Script (?:completed|failed)|Output:|Success\. Updated the following files:(?:\n[AMD] .+)*|File created successfully at: \S+|The user doesn't want to proceed|apply_patch verification failed)(?:\n|$|[ .:]))*/

function withholdText(text: string): string {
  // Older Codex clients wrap a command's output and its status in JSON.
  const wrapped = text.startsWith('{"output":') ? parseFields(text) : undefined
  if (wrapped?.metadata)
    return JSON.stringify(withhold({ output: wrapped.output, metadata: wrapped.metadata }))
  const status = STATUS_LINES.exec(text)?.[0] ?? ''
  return status.length === text.length ? text : status + WITHHELD
}

export function withhold(value: unknown, key = ''): unknown {
  // A hunk's lines keep their signs, so that they can still be counted.
  if (typeof value === 'string' && key === 'lines') return (/^[ +\\-]/.exec(value)?.[0] ?? '') + WITHHELD
  if (typeof value === 'string') return STRUCTURE.has(key) ? value : withholdText(value)
  if (Array.isArray(value)) return value.map((element) => withhold(element, key))
  if (!isFields(value)) return value
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withhold(inner, name)]))
}
