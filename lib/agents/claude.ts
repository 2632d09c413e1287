// `claude -p`: its arguments, and its stream of events.
import { readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { extname, join } from 'node:path'
import * as v from 'valibot'
import { claudeHome } from '../config/client-homes.ts'
import { parseWritten, PRIVATE_FILE, readText } from '../config/private-files.ts'
import { MANAGED_DIR, readRuleLists, settingsFiles } from '../shell/settings-files.ts'
import { patternOf, type AgentProgress, type Call, type Client, type Report, type Tokens } from './call.ts'

const READING_TOOLS = 'Read,Grep,Glob'
/** No shell. Both modes refuse what lies outside the working folder, as nobody is there to allow it. */
const ACCESS = {
  none: ['--tools', '', '--permission-mode', 'dontAsk'],
  read: ['--tools', READING_TOOLS, '--permission-mode', 'dontAsk'],
  edit: ['--tools', `${READING_TOOLS},Edit,Write`, '--permission-mode', 'acceptEdits'],
}
/** Safe mode turns off hooks and plugins, and leaves permissions as they are. So no settings are read but ours. */
const ISOLATED = ['--safe-mode', '--setting-sources', '', '--strict-mcp-config', '--no-session-persistence']
const STREAMING = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
const ANSWER_TOOL = 'StructuredOutput'
/** The client obeys "/command" and attaches each "@file" in a message's last text, so that is never the prompt. */
const LAST_TEXT = 'Do as the text above asks.'

function pictureBlock(path: string): object {
  const type = extname(path).slice(1).toLowerCase().replace('jpg', 'jpeg')
  const data = readFileSync(path, 'base64')
  return { type: 'image', source: { type: 'base64', media_type: `image/${type}`, data } }
}

/** The user's and the project's deny and ask rules for reading. In them, "/path" starts from where their file is. */
function closedToReading(folder: string): string[] {
  const where = { projectDir: folder, cwd: folder, home: homedir(), configDir: claudeHome() }
  return settingsFiles(where, MANAGED_DIR).flatMap(({ path, anchors: [anchor = folder] }) =>
    (readRuleLists(path) ?? [])
      .flat()
      .filter((rule) => rule.startsWith('Read('))
      .map((rule) => rule.replace(/^Read\(\/(?!\/)/, () => `Read(/${patternOf(anchor)}/`)),
  )
}

/** The user's, which may hold the login, less what they allow: a rule such as "Edit" would reach outside the folder. */
function writeSettings({ access, scratch }: Call): string {
  const { hooks: _hooks, ...users } =
    parseWritten<Record<string, unknown>>(readText(join(claudeHome(), 'settings.json'))?.trim()) ?? {}
  const hidden = access?.hidden?.map((path) => `Read(./${patternOf(path).replace(/\/$/, '/**')})`) ?? []
  const deny = access ? [...closedToReading(access.folder), ...hidden] : []
  const path = join(scratch, 'settings.json')
  writeFileSync(path, JSON.stringify({ ...users, permissions: { deny } }), { mode: PRIVATE_FILE })
  return path
}

function invocation(call: Call): ReturnType<Client['invocation']> {
  const { model, prompt, schema, pictures, access, dollars } = call
  const content = [
    ...pictures.map(pictureBlock),
    ...[prompt, LAST_TEXT].map((text) => ({ type: 'text', text })),
  ]
  return {
    args: [
      '-p',
      ...STREAMING,
      ...ISOLATED,
      '--settings',
      writeSettings(call),
      ...ACCESS[access?.to ?? 'none'],
      ...(model ? ['--model', model] : []),
      ...(schema ? ['--json-schema', JSON.stringify(schema)] : []),
      ...(dollars === undefined ? [] : ['--max-budget-usd', String(dollars)]),
    ],
    input: `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`,
  }
}

const text = v.fallback(v.optional(v.string()), undefined)
const count = v.fallback(v.number(), 0)
const Block = v.object({
  text,
  name: text,
  input: v.optional(v.object({ file_path: text, pattern: text })),
})
const ModelUsage = v.object({
  inputTokens: count,
  cacheReadInputTokens: count,
  cacheCreationInputTokens: count,
  outputTokens: count,
})
const Event = v.variant('type', [
  v.object({ type: v.literal('system'), subtype: text, session_id: text, model: text, error_status: count }),
  v.object({ type: v.literal('assistant'), message: v.object({ content: v.array(Block) }) }),
  v.object({
    type: v.literal('result'),
    subtype: text,
    is_error: v.fallback(v.boolean(), false),
    result: text,
    errors: v.fallback(v.array(v.string()), []),
    structured_output: v.optional(v.unknown()),
    total_cost_usd: v.optional(v.number()),
    modelUsage: v.fallback(v.record(v.string(), ModelUsage), {}),
  }),
])

function tokensOf(usages: readonly v.InferOutput<typeof ModelUsage>[]): Tokens {
  const tokens = { input: 0, cached: 0, output: 0 }
  for (const usage of usages) {
    tokens.input += usage.inputTokens + usage.cacheReadInputTokens + usage.cacheCreationInputTokens
    tokens.cached += usage.cacheReadInputTokens
    tokens.output += usage.outputTokens
  }
  return tokens
}

function progressOf({ text: said, name, input }: v.InferOutput<typeof Block>): AgentProgress[] {
  if (said) return [{ kind: 'message', text: said }]
  if (!name || name === ANSWER_TOOL) return []
  return [{ kind: 'tool', tool: name, subject: input?.file_path ?? input?.pattern }]
}

function read(line: unknown, report: Report): AgentProgress[] {
  const { success, output: event } = v.safeParse(Event, line)
  if (!success) return []
  if (event.type === 'assistant') return event.message.content.flatMap(progressOf)
  if (event.type === 'system') {
    // It would go on trying for minutes.
    if (event.subtype === 'api_retry' && event.error_status === 401) report.refusals++
    if (event.subtype !== 'init') return []
    report.model = event.model
    return [{ kind: 'started', session: event.session_id, model: event.model }]
  }
  report.ended = true
  report.text = event.result ?? ''
  report.structured = event.structured_output
  report.tokens = tokensOf(Object.values(event.modelUsage))
  report.dollars = event.total_cost_usd
  report.isOverBudget = event.subtype === 'error_max_budget_usd'
  if (event.is_error && event.subtype !== 'error_max_structured_output_retries')
    report.failure = event.result || event.errors.join(' ') || event.subtype
  return []
}

export const claude: Client = {
  title: 'Claude Code',
  loginCommand: 'claude auth login',
  enforcesBudget: true,
  cheapModel: () => 'haiku',
  invocation,
  read,
}
