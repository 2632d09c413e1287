import { COMMANDS, commandsUnder, type CommandName } from './commands.ts'
import { GROUPS, type CommandSpec } from './specs/spec.ts'

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length))
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n')
}

export function commandsIn(group: CommandSpec['group']): CommandName[] {
  return (Object.keys(COMMANDS) as CommandName[]).filter((name) => COMMANDS[name].group === group)
}

function summaries(names: readonly CommandName[]): string {
  return columns(names.map((name) => [name, COMMANDS[name].summary]))
}

/** Undefined unless commands of two words begin with this one. */
export function familyHelp(family: string): string | undefined {
  const names = commandsUnder(family)
  return names.length > 0 ? `Usage: dailies ${family} COMMAND [ARGUMENT…]\n\n${summaries(names)}` : undefined
}

export function generalHelp(): string {
  const groups = GROUPS.map((group) => `${group}:\n${summaries(commandsIn(group))}`)
  return [
    'Dailies: review what coding agents make, in one live tab.',
    'Usage: dailies COMMAND [ARGUMENT…]',
    ...groups,
    '"dailies COMMAND --help" has flags and an example. New here? Try "dailies demo".',
  ].join('\n\n')
}

export function commandHelp(name: CommandName): string {
  const { operands, summary, details, flags = {}, examples } = COMMANDS[name]
  const rows = Object.entries(flags)
    .filter(([, { isUnlisted }]) => !isUnlisted)
    .map(
      ([flag, { short, value, implied, help }]) =>
        [
          `${short ? `-${short}, ` : '    '}--${flag}${implied ? `[=${value}]` : value ? ` ${value}` : ''}`,
          help,
        ] as const,
    )
  return [
    ['Usage: dailies', name, operands].filter(Boolean).join(' '),
    `${summary}.`,
    details,
    rows.length > 0 && columns(rows),
    `Example:\n${examples.map((example) => `  ${example}`).join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n')
}
