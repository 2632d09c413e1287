// Every command's flags and help. `--help`, completion and docs/commands.md are made from this.
import { oneLine } from '../config/plain-text.ts'
import { parseArguments, type Arguments } from './arguments.ts'
import { FOR_THE_AGENT } from './specs/agent.ts'
import { FOR_CHANGES } from './specs/changes.ts'
import { FOR_THE_DEVLOG } from './specs/devlog.ts'
import { FOR_ISSUES } from './specs/issue.ts'
import { FOR_READING_THE_DEVLOG } from './specs/devlog-reading.ts'
import { FOR_REELS } from './specs/reel.ts'
import { FOR_REVIEW_RUNS } from './specs/review-runs.ts'
import { FOR_REVIEWS } from './specs/review.ts'
import { FOR_SESSIONS } from './specs/sessions.ts'
import { FOR_KEEPING } from './specs/keeping.ts'
import { FOR_THE_PERSON } from './specs/person.ts'
import { FOR_READING } from './specs/reading.ts'
import { FOR_SETTING_UP } from './specs/setup.ts'
import { FOR_VERIFYING } from './specs/verify.ts'
import type { CommandSpec } from './specs/spec.ts'

const specs = {
  ...FOR_THE_AGENT,
  ...FOR_THE_PERSON,
  ...FOR_READING,
  ...FOR_CHANGES,
  ...FOR_ISSUES,
  ...FOR_SESSIONS,
  ...FOR_VERIFYING,
  ...FOR_KEEPING,
  ...FOR_REVIEW_RUNS,
  ...FOR_THE_DEVLOG,
  ...FOR_READING_THE_DEVLOG,
  ...FOR_REELS,
  ...FOR_REVIEWS,
  ...FOR_SETTING_UP,
}

export type CommandName = keyof typeof specs
export const COMMANDS: Record<CommandName, CommandSpec> = specs

export function isCommand(name: string): name is CommandName {
  return Object.hasOwn(COMMANDS, name)
}

/** Without those that only Dailies itself runs. */
export const LISTED = (Object.keys(COMMANDS) as CommandName[]).filter((name) => COMMANDS[name].group)

/** The commands of two words that begin with this one, such as `devlog add`. */
export function commandsUnder(family: string): CommandName[] {
  return LISTED.filter((name) => name.startsWith(`${family} `))
}

/** A line's command, of one word or two, and the words that are left for it. */
export function splitCommand([first = '', ...words]: readonly string[]): [name: string, words: string[]] {
  const position = words.findIndex((word) => !word.startsWith('-'))
  const pair = `${first} ${words[position]}`
  return isCommand(pair) ? [pair, words.toSpliced(position, 1)] : [first, words]
}

export function parseCommand(name: CommandName, words: readonly string[]): Arguments {
  const { flags, most, pathsAfterDashes } = COMMANDS[name]
  const args = parseArguments(name, { ...flags, help: { short: 'h', help: '' } }, words, pathsAfterDashes)
  const extra = args.positionals[most]
  if (extra !== undefined && !args.has('help'))
    throw args.misuse(`${name} did not expect "${oneLine(extra)}"`)
  return args
}
