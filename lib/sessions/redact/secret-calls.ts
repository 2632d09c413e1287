// Finds the parts of a record that are about secret files, whichever client wrote it and however deep they lie.
import {
  asFields,
  asList,
  asText,
  isFields,
  parseFields,
  textOfContent,
  type Fields,
} from '../read/fields.ts'
import { exposureOf } from './commands.ts'
import { WITHHELD } from './marker.ts'
import { isSecretFile } from './secret-files.ts'
import { PATH_KEYS, withhold } from './withhold.ts'

const INPUT_KEYS = ['input', 'arguments', 'action']
const COMMAND_KEYS = ['command', 'cmd']
/** One that is never closed runs to its end, so that no quote inside it starts another search. */
const STRING_LITERAL = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`(?:[^`\\]|\\[^])*`?/g
const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: (.+)/g
const TYPED_COMMAND = /^<(?:bash-input>|user_shell_command>\s*<command>)([^]*?)<\/(?:bash-input|command)>/

function namesSecretFile(fields: Fields): boolean {
  return PATH_KEYS.some((key) => isSecretFile(asText(fields[key])?.replace(/\.?\*$/, '') ?? ''))
}

/** Undefined for a line that has nothing to do with a secret file. A patch's own lines are withheld later, as an excerpt. */
function safeCommand(line: string): string | undefined {
  if (line.includes('*** Begin Patch'))
    return [...line.matchAll(PATCHED_FILE)].some(([, path = '']) => isSecretFile(path.trim()))
      ? line
      : undefined
  const exposure = exposureOf(line)
  return exposure && (exposure.inLine ? `${WITHHELD} ${exposure.files.join(' ')}` : line)
}

/** Codex may be given one tool, which runs JavaScript that calls the others. */
function safeScript(script: string): string | undefined {
  const texts =
    script.match(STRING_LITERAL)?.map((literal) => literal.slice(1, -1).replaceAll('\\n', '\n')) ?? []
  const secret = texts.filter((text) => safeCommand(text) !== undefined)
  if (secret.length === 0) return undefined
  return secret.every((text) => exposureOf(text)?.inLine === false) ? script : WITHHELD
}

/** An object that names a secret file, or holds a command that does, with its content withheld. */
function safeFields(fields: Fields): Fields | undefined {
  if (namesSecretFile(fields)) return withhold(fields) as Fields
  const key = COMMAND_KEYS.find((name) => fields[name] !== undefined)
  if (!key) return undefined
  const command = fields[key]
  const line = Array.isArray(command) ? command.map(asText).join(' ') : (asText(command) ?? '')
  const safe = safeCommand(line)
  if (safe === undefined) return undefined
  const replaced = Array.isArray(command) ? [safe] : safe
  return { ...(withhold(fields) as Fields), [key]: safe === line ? command : replaced }
}

function safeInput(input: unknown, tool: unknown): unknown {
  if (typeof input !== 'string') return isFields(input) ? safeFields(input) : undefined
  const fields = parseFields(input)
  if (!fields) return tool === 'exec' ? safeScript(input) : safeCommand(input)
  const safe = safeFields(fields) ?? (safeCommand(asText(fields.input) ?? '') && fields)
  return safe ? JSON.stringify(safe) : undefined
}

export class SecretCalls {
  /** The ids of the calls so far whose results are to be withheld. */
  readonly ids: Set<string>

  constructor(ids: Iterable<string>) {
    this.ids = new Set(ids)
  }

  /** Changes the object in place. The caller goes on to those inside it. */
  withholdFrom(fields: Fields): void {
    this.noteCall(fields)
    this.noteTypedCommand(fields)
    const withholdKeys = (...keys: string[]): void => {
      for (const key of keys) if (key in fields) fields[key] = withhold(fields[key], key)
    }
    if (this.has(fields.tool_use_id) || this.has(fields.call_id))
      withholdKeys(
        'content',
        'output',
        'result',
        'chunk',
        'stdout',
        'stderr',
        'aggregated_output',
        'formatted_output',
      )
    if (this.has(fields.parentToolUseID)) withholdKeys('data')
    const { content } = asFields(fields.message)
    if (asList(content).some((block) => this.has(asFields(block).tool_use_id))) withholdKeys('toolUseResult')
    if (this.has(fields.parentUuid)) withholdKeys('message')
    if (namesSecretFile(asFields(fields.attachment))) withholdKeys('rendered')
    // Codex lists a patch's changes by path.
    for (const [path, change] of Object.entries(asFields(fields.changes)))
      if (isSecretFile(path)) asFields(fields.changes)[path] = withhold(change)
    Object.assign(fields, safeFields(fields))
  }

  private has(id: unknown): boolean {
    return typeof id === 'string' && this.ids.has(id)
  }

  private noteCall(fields: Fields): void {
    const id = asText(fields.call_id ?? fields.toolUseId ?? fields.id)
    for (const key of id ? INPUT_KEYS : []) {
      const safe = safeInput(fields[key], fields.name)
      if (!id || safe === undefined) continue
      fields[key] = safe
      this.ids.add(id)
    }
  }

  /** What the person runs with `!`. Claude Code puts the output in the next record, and Codex in the same. */
  private noteTypedCommand(fields: Fields): void {
    const holder = isFields(fields.message) ? fields.message : fields
    const text = holder.role === 'user' ? textOfContent(holder.content) : ''
    const [, line] = TYPED_COMMAND.exec(text) ?? []
    const safe = line && safeCommand(line)
    if (!safe) return
    if (typeof fields.uuid === 'string') this.ids.add(fields.uuid)
    holder.content = text.startsWith('<bash') ? `<bash-input>${safe}</bash-input>` : withhold(holder.content)
  }
}
