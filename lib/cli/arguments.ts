import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { either } from '../config/word-lists.ts'

export interface Flag {
  /** What its value is called in the help. A flag without one is a switch. */
  value?: string
  short?: string
  /** The only values that it takes. */
  choices?: readonly string[]
  /** The flag takes a list: values between commas, and the words after it that match this. */
  takesMore?: RegExp
  /** Other names for it. */
  aliases?: string[]
  /** Its value when none follows an `=`. Such a flag never takes the next word. */
  implied?: string
  /** `-20` gives it the value 20. */
  takesBareNumber?: boolean
  /** The command's own text explains it, with others of its kind. */
  isUnlisted?: boolean
  help: string
}

/** The name of the words after `--`, for a command that tells them from its operands. */
export const AFTER_DASHES = '--'

/** A flag with its value, or a positional argument, which has no name. */
export interface Argument {
  name?: string
  value: string
}

export class Arguments {
  readonly command: string
  readonly inOrder: readonly Argument[]

  constructor(command: string, inOrder: readonly Argument[]) {
    this.command = command
    this.inOrder = inOrder
  }

  get positionals(): string[] {
    return this.all(undefined)
  }

  all(name: string | undefined): string[] {
    return this.inOrder.filter((argument) => argument.name === name).map(({ value }) => value)
  }

  get(name: string): string | undefined {
    return this.all(name).at(-1)
  }

  has(name: string): boolean {
    return this.get(name) !== undefined
  }

  count(name: string, least: 0 | 1 = 1): number | undefined {
    const text = this.get(name)
    if (text === undefined) return undefined
    if (/^0*\d{1,9}$/.test(text) && Number(text) >= least) return Number(text)
    throw this.wrongValue(name, `a whole number from ${least} up`)
  }

  /** As for git, 0 lists nothing. */
  limit(): number | undefined {
    return this.count('limit', 0)
  }

  /** Refuses `name` beside any of its rivals. */
  refuseBoth(name: string, ...rivals: string[]): void {
    const rival = this.has(name) && rivals.find((other) => this.has(other))
    if (rival)
      throw this.misuse(`Give --${name} or ${rival === AFTER_DASHES ? 'paths' : `--${rival}`}, not both`)
  }

  /** Refuses flags that mean nothing without `what`, which the caller has found missing. */
  refuseStray(names: readonly string[], what: string): void {
    const stray = names.find((name) => this.has(name))
    if (stray) throw this.misuse(`--${stray} goes with ${what}`)
  }

  wrongValue(name: string, takes: string, typed = this.get(name) ?? ''): UserError {
    return this.misuse(`--${name} is "${oneLine(typed)}". It takes ${takes}`)
  }

  /** The positional argument at `index`, which must be there. */
  required(index: number, what: string): string {
    const value = this.positionals[index]
    if (value === undefined) throw this.misuse(`${what} is missing`)
    return value
  }

  /** The first operand. An empty one, as an unset variable gives, must not pass for the current folder. */
  folder(what = 'The folder'): string {
    if (!this.positionals[0]) throw this.misuse(`${what} is missing`)
    return resolve(this.positionals[0])
  }

  misuse(cause: string): UserError {
    return new UserError('usage', `${cause}. "dailies ${this.command} --help" has an example.`)
  }
}

const FLAG_SHAPE = /^--$|^-[a-z]\S*$|^--[a-z][\w-]*(?:=|$)/i

export function parseArguments(
  command: string,
  flags: Record<string, Flag>,
  words: readonly string[],
  pathsAfterDashes = false,
): Arguments {
  const nameWhere = (test: (flag: Flag) => boolean | undefined): string | undefined =>
    Object.entries(flags).find(([, flag]) => test(flag))?.[0]
  const options = Object.fromEntries(
    Object.entries(flags).flatMap(([name, { value, short, implied, aliases = [] }]) => {
      const option = { type: value && !implied ? 'string' : 'boolean', ...(short && { short }) } as const
      return [name, ...aliases].map((spelling) => [spelling, option])
    }),
  )
  // Text such as "- too dark" or "---" starts with a dash and is no flag. parseArgs sees a stand-in for it.
  const masked = words.map((word) => (word.startsWith('-') && !FLAG_SHAPE.test(word) ? 'text' : word))
  const { tokens } = parseArgs({ args: masked, options, strict: false, tokens: true })
  const usage = new Arguments(command, [])
  const dashes = tokens.find(({ kind }) => kind === 'option-terminator')?.index ?? Infinity

  const inOrder = tokens.flatMap((token): Argument[] => {
    if (token.kind === 'option-terminator') return []
    if (token.kind === 'positional') {
      const value = words[token.index] ?? ''
      if (token.index > dashes) return [pathsAfterDashes ? { name: AFTER_DASHES, value } : { value }]
      const counter = /^-\d+$/.test(value) && nameWhere((flag) => flag.takesBareNumber)
      return [counter ? { name: counter, value: value.slice(1) } : { value }]
    }
    const { rawName, index, inlineValue } = token
    const name = nameWhere(({ aliases }) => aliases?.includes(token.name)) ?? token.name
    if (!Object.hasOwn(flags, name)) throw usage.misuse(`${command} has no flag ${oneLine(rawName)}`)
    if (!flags[name]?.value) {
      if (token.value !== undefined) throw usage.misuse(`${rawName} takes no value`)
      return [{ name, value: '' }]
    }
    const value = inlineValue ? token.value : (flags[name].implied ?? words[index + 1])
    const isOurFlag = !inlineValue && value?.startsWith('--') && Object.hasOwn(flags, value.slice(2))
    const isEmptyList = flags[name]?.takesMore && !/[^\s,]/.test(value ?? '')
    if (value === undefined || isOurFlag || isEmptyList) throw usage.misuse(`${rawName} needs a value`)
    const { choices } = flags[name]
    if (choices?.includes(value) === false) throw usage.wrongValue(name, either(choices), value)
    return [{ name, value }]
  })
  return new Arguments(command, withLists(inOrder, flags))
}

function withLists(inOrder: readonly Argument[], flags: Record<string, Flag>): Argument[] {
  let list: string | undefined
  return inOrder.flatMap(({ name, value }) => {
    const continues = name === undefined && list !== undefined && flags[list]?.takesMore?.test(value)
    list = continues ? list : name && flags[name]?.takesMore && name
    return list
      ? (value.match(/[^\s,]+/g) ?? []).map((one) => ({ name: list, value: one }))
      : [{ name, value }]
  })
}
