// `codex exec`: its arguments, and its stream of events.
import { realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, extname, join, resolve } from 'node:path'
import * as v from 'valibot'
import { codexHome } from '../config/client-homes.ts'
import { messageOf, UserError } from '../config/errors.ts'
import { readText } from '../config/private-files.ts'
import { statementsOf, unquoted, type Statement } from '../config/toml-statements.ts'
import { findCheckout } from '../project/checkout.ts'
import { strictSchema } from './answer.ts'
import { patternOf, type Access, type AgentProgress, type Call, type Client, type Report } from './call.ts'

const PROFILE = 'dailies-reader'
const CHEAP_MODEL = 'gpt-6-luna'
/** Given as settings: `--disable` refuses a feature that the installed version does not know. */
const UNWANTED_FEATURES = [
  'hooks',
  'plugins',
  'apps',
  'multi_agent',
  'goals',
  'browser_use',
  'computer_use',
  'image_generation',
  'daemon_auto_start',
  'unbounded_connection_retries',
]
/** It reads through its shell, and one that may edit must run nothing. */
const READING_FEATURES = ['shell_tool', 'view_image']
const SETTINGS = [
  'approval_policy="never"',
  'web_search="disabled"',
  'notify=[]',
  // What its subagents spend would not be reported.
  'agents.enabled=false',
  'project_doc_max_bytes=0',
  'sandbox_workspace_write={writable_roots=[],network_access=false,exclude_slash_tmp=true,exclude_tmpdir_env_var=true}',
]

const configFile = (): string => join(codexHome(), 'config.toml')

function usersConfig(): string {
  return readText(configFile()) ?? ''
}

/** Another provider has other models, so there the user's own choice stands. */
function cheapModel(): string | undefined {
  return /^\s*model_provider\s*=\s*["'](?!openai["'])/m.test(usersConfig()) ? undefined : CHEAP_MODEL
}

function table(keys: Iterable<string>, value: string): string {
  return `{${Array.from(new Set(keys), (key) => `${JSON.stringify(key)}={${value}}`).join()}}`
}

function serversIn({ path: [top, name], value }: Statement): string[] {
  if (top !== 'mcp_servers') return []
  if (name !== undefined) return [name]
  let depth = 0
  return value.flatMap((token, at) => {
    depth += Number(token === '{' || token === '[') - Number(token === '}' || token === ']')
    return depth === 1 && /^[{,]$/.test(value[at - 1] ?? '') ? [unquoted(token)] : []
  })
}

/** Their tools work outside the sandbox, and no switch turns them all off. */
function withoutMcpServers(): string {
  try {
    return `mcp_servers=${table(statementsOf(usersConfig()).flatMap(serversIn), 'enabled=false')}`
  } catch (error) {
    throw new UserError(
      'bad-codex-config',
      `In ${configFile()}, ${messageOf(error)}. Mend it, and try again.`,
    )
  }
}

/** The `.codex` folder of a trusted project can start programs. Trust may be given to any folder above it. */
function withoutTrustIn(folder: string): string {
  const folders = [findCheckout(folder).mainRoot]
  for (let above = realpathSync(folder); above !== dirname(above); above = dirname(above)) folders.push(above)
  return `projects=${table(folders, 'trust_level="untrusted"')}`
}

/** Only a permission profile can hide a file, and `--sandbox` would overrule it. A client without profiles goes by the mode. */
function sandboxFor(access?: Access): string[] {
  if (!access?.hidden?.length) return [`--sandbox=${access?.to === 'edit' ? 'workspace-write' : 'read-only'}`]
  const paths = new Set(access.hidden.map((path) => realpathSync(resolve(access.folder, path))))
  const rules = Array.from(paths, (path) => `${JSON.stringify(patternOf(path))}="deny"`)
  return [
    'sandbox_mode="read-only"',
    `default_permissions="${PROFILE}"`,
    `permissions.${PROFILE}={extends=":read-only",filesystem={${rules.join()}}}`,
  ].flatMap((setting) => ['-c', setting])
}

function invocation({
  model,
  prompt,
  schema,
  pictures,
  access,
  scratch,
}: Call): ReturnType<Client['invocation']> {
  const features = [...UNWANTED_FEATURES, ...(access?.to === 'read' ? [] : READING_FEATURES)]
  const settings = [
    ...SETTINGS,
    ...features.map((feature) => `features.${feature}=false`),
    withoutMcpServers(),
    withoutTrustIn(access?.folder ?? scratch),
  ]
  const schemaPath = join(scratch, 'schema.json')
  if (schema) writeFileSync(schemaPath, JSON.stringify(strictSchema(schema)))
  // The client would split a path at its commas.
  const links = pictures.map((path, index) => {
    const link = join(scratch, `picture-${index + 1}${extname(path)}`)
    symlinkSync(realpathSync(resolve(path)), link)
    return `--image=${link}`
  })
  return {
    args: [
      'exec',
      ...links,
      '--json',
      '--ephemeral',
      '--skip-git-repo-check',
      // A rule that allows a command lets it out of the sandbox.
      '--ignore-rules',
      ...sandboxFor(access),
      ...settings.flatMap((setting) => ['-c', setting]),
      ...(model ? ['--model', model] : []),
      ...(schema ? ['--output-schema', schemaPath] : []),
      '-',
    ],
    input: prompt,
  }
}

const text = v.fallback(v.optional(v.string()), undefined)
const count = v.fallback(v.number(), 0)
const Item = v.object({
  type: v.string(),
  text,
  command: text,
  changes: v.fallback(v.array(v.object({ path: v.string() })), []),
})
const Event = v.variant('type', [
  v.object({ type: v.literal('thread.started'), thread_id: text }),
  v.object({ type: v.literal('item.started'), item: Item }),
  v.object({ type: v.literal('item.completed'), item: Item }),
  v.object({ type: v.literal('turn.failed'), error: v.object({ message: text }) }),
  v.object({
    type: v.literal('turn.completed'),
    usage: v.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count }),
  }),
])

function read(line: unknown, report: Report): AgentProgress[] {
  const { success, output: event } = v.safeParse(Event, line)
  if (!success) return []
  switch (event.type) {
    case 'thread.started':
      return [{ kind: 'started', session: event.thread_id, model: report.model }]
    case 'item.started':
      return event.item.command ? [{ kind: 'tool', tool: 'shell', subject: event.item.command }] : []
    case 'item.completed':
      if (event.item.type !== 'agent_message')
        return event.item.changes.map(({ path }) => ({ kind: 'tool', tool: 'apply_patch', subject: path }))
      report.text = event.item.text ?? ''
      return [{ kind: 'message', text: report.text }]
    case 'turn.failed':
      report.ended = true
      report.failure = event.error.message ?? 'its turn failed'
      return []
    case 'turn.completed': {
      const { input_tokens: input, cached_input_tokens: cached, output_tokens: output } = event.usage
      report.ended = true
      report.tokens = { input, cached, output }
      return []
    }
  }
}

export const codex: Client = {
  title: 'Codex',
  loginCommand: 'codex login',
  enforcesBudget: false,
  cheapModel,
  invocation,
  read,
}
