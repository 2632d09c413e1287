// docs/commands.md. It says what `--help` says, but explains each flag only once.
import type { Flag } from '../lib/cli/arguments.ts'
import { COMMANDS, type CommandName } from '../lib/cli/commands.ts'
import { commandsIn, commandUsage, flagHelp, flagUsage, listedFlags } from '../lib/cli/help.ts'
import {
  all,
  GROUPS,
  issue,
  json,
  lane,
  limit,
  noOpen,
  paging,
  period,
  project,
  quiet,
  session,
  yes,
} from '../lib/cli/specs/spec.ts'

type Row = [name: string, flag: Flag]

const INTRODUCTION = `\`npm run generate\` writes this page from the same text as \`dailies COMMAND --help\`.`

const CONVENTIONS = `## In every command

- POST, ENTRY, ITEM, NOTE and EDIT are an id, or at least four digits of its end. A link to a post or an entry will do too. A SESSION or a RUN may be the start of its id.
- A list with nothing in it says so on standard error, and exits with 0. A PROJECT or a SESSION that names nothing is refused, and a lane or an issue that has no post gets a warning.
- A refusal goes to standard error, exits with 1 and stores nothing. 2 means that the command worked and its check did not pass, and 141 that the reader of its output left.
- With \`--json\`, standard output is one JSON document, or empty after a refusal. A review or a reel that fails once it has begun prints \`{"run", "error": {"code", "message"}}\`.`

const COMMON: Row[] = Object.entries({
  json,
  yes,
  quiet,
  'no-open': noOpen,
  ...period(),
  limit: limit(),
  issue,
  lane,
  session,
  project,
  all,
  ...paging,
})

const code = (text: string): string => `\`${text}\``
const link = (name: CommandName): string => `[${name}](#${name.replace(' ', '-')})`

function prose(text: string): string {
  return text.replace(
    /"(dailies [^"]*)"|(?<=^|[\s(])(--[a-z][\w=-]*)|[~*<]/gi,
    (found, line?: string, flag?: string) => ((line ?? flag) ? code(line ?? found) : `\\${found}`),
  )
}

function list(rows: readonly Row[]): string {
  return rows.map(([name, flag]) => `- ${code(flagUsage(name, flag))}: ${prose(flagHelp(flag))}`).join('\n')
}

/** A paragraph that is indented is a sample. */
function details(text: string): string[] {
  return text
    .split('\n\n')
    .map((part) =>
      part.startsWith('  ') ? `\`\`\`yaml\n${part.replace(/^ {2}/gm, '')}\n\`\`\`` : prose(part),
    )
}

const USUAL = / \(default: [^)]*\)$/
const keyOf = ([name, flag]: Row): string => `${name} ${flag.help}`

function isCommon([name, { help }]: Row): boolean {
  return COMMON.some((row) => keyOf(row) === `${name} ${help.replace(USUAL, '')}`)
}

/** `explained` says where each flag has been explained, and gains this command's. */
function section(name: CommandName, explained: Map<string, string>): string[] {
  const { summary, details: more = '', examples } = COMMANDS[name]
  const [example = ''] = examples
  const own: Row[] = []
  const known = new Map<string, string[]>()
  for (const row of listedFlags(name)) {
    const where = isCommon(row) ? 'Common flags' : explained.get(keyOf(row))
    const usual = (isCommon(row) && USUAL.exec(row[1].help)?.[0]) || ''
    if (where) known.set(where, [...(known.get(where) ?? []), code(`--${row[0]}`) + usual])
    else own.push(row)
  }
  for (const row of own) explained.set(keyOf(row), `As for ${link(name)}`)
  const [first, ...rest] = details(more)
  return [
    `### ${name}`,
    `${code(commandUsage(name))}: ${prose(summary)}. ${first}`.trim(),
    ...rest,
    list(own),
    [
      ...[...known].map(([where, flags]) => `${where}: ${flags.join(', ')}.`),
      // One that only repeats the name shows nothing.
      ...(examples.length === 1 && example !== `dailies ${name}` ? [`Example: ${code(example)}`] : []),
    ].join(' '),
    examples.length > 1 ? `\`\`\`sh\n${examples.join('\n')}\n\`\`\`` : '',
  ]
}

export function commandReference(): string {
  const explained = new Map<string, string>()
  const parts = [
    '# Commands',
    GROUPS.map((group) => `- **${group}:** ${commandsIn(group).map(link).join(', ')}`).join('\n'),
    INTRODUCTION,
    CONVENTIONS,
    'Each command names the common flags that it takes:',
    list(COMMON),
    ...GROUPS.flatMap((group) => [
      `## ${group}`,
      ...commandsIn(group).flatMap((name) => section(name, explained)),
    ]),
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}
