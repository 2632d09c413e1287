import { wrapLine } from '../config/plain-text.ts'
import type { Flag } from './arguments.ts'
import { COMMANDS, commandsUnder, LISTED, type CommandName } from './commands.ts'
import { GROUPS, type CommandSpec } from './specs/spec.ts'

const EVERY_DAY: readonly CommandName[] = [
  'open',
  'show',
  'ask',
  'list',
  'log',
  'changes',
  'verify',
  'review',
]
const WIDTH = 100

/** The lines after the first are indented. */
function wrapped(text: string, indent = 0): string {
  return text
    .split('\n')
    .flatMap((line) => wrapLine(line, WIDTH - indent))
    .join(`\n${' '.repeat(indent)}`)
}

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length))
  return rows
    .map(([left, right]) => `  ${left.padEnd(width)}  ${wrapped(right, width + 4)}`.trimEnd())
    .join('\n')
}

export function commandsIn(group: CommandSpec['group']): CommandName[] {
  return LISTED.filter((name) => COMMANDS[name].group === group)
}

function summaries(names: readonly CommandName[]): string {
  return columns(names.map((name) => [name, COMMANDS[name].summary]))
}

/** Undefined unless commands of two words begin with this one. */
export function familyHelp(family: string): string | undefined {
  const names = commandsUnder(family)
  return names.length > 0 ? `Usage: dailies ${family} COMMAND [ARGUMENT…]\n\n${summaries(names)}` : undefined
}

/** It fits one screen, unless every command's summary is wanted. */
export function generalHelp(inFull: boolean): string {
  const others = (group: CommandSpec['group']): string =>
    commandsIn(group)
      .filter((name) => !EVERY_DAY.includes(name))
      .join(', ')
      .replaceAll(/(?<=devlog \w+), devlog /g, '|')
  const commands = inFull
    ? GROUPS.map((group) => `${group}:\n${summaries(commandsIn(group))}`)
    : [
        `Every day:\n${summaries(EVERY_DAY)}`,
        `The rest ("dailies help --all" describes them):\n${columns(GROUPS.map((group) => [group, others(group)]))}`,
      ]
  return [
    'Dailies: review what coding agents make, in one live tab.\nUsage: dailies COMMAND [ARGUMENT…]',
    ...commands,
    '"dailies COMMAND --help" has flags and an example. New here? Try "dailies demo".',
  ].join('\n\n')
}

export function listedFlags(name: CommandName): [name: string, flag: Flag][] {
  return Object.entries(COMMANDS[name].flags ?? {}).filter(([, { isUnlisted }]) => !isUnlisted)
}

export function flagUsage(name: string, { short, value, implied }: Flag): string {
  return `${short ? `-${short}, ` : ''}--${name}${implied ? `[=${value}]` : value ? ` ${value}` : ''}`
}

export function flagHelp({ help, aliases = [] }: Flag): string {
  return [help, ...aliases.map((alias) => `Also --${alias}`)].join('. ')
}

export function commandUsage(name: CommandName): string {
  return ['dailies', name, COMMANDS[name].operands].filter(Boolean).join(' ')
}

export function commandHelp(name: CommandName): string {
  const { summary, details, examples } = COMMANDS[name]
  const rows = listedFlags(name).map(
    ([flagName, flag]) =>
      [`${flag.short ? '' : '    '}${flagUsage(flagName, flag)}`, flagHelp(flag)] as const,
  )
  const family = commandsUnder(name)
  return [
    `Usage: ${commandUsage(name)}`,
    `${summary}.`,
    details && wrapped(details),
    rows.length > 0 && columns(rows),
    `Example:\n${examples.map((example) => `  ${example}`).join('\n')}`,
    family.length > 0 && `See also:\n${summaries(family)}`,
  ]
    .filter(Boolean)
    .join('\n\n')
}
