// From a half-typed line to what its last word may be, by the commands' specs alone.
import type { Flag } from './arguments.ts'
import { COMMANDS, commandsUnder, isCommand, LISTED, splitCommand, type CommandName } from './commands.ts'
import type { Candidate } from './complete-values.ts'

export interface Expected {
  known: Candidate[]
  /** What the help calls this word, such as POST. */
  placeholder?: string
  /** The `--flag=` that the word begins with. */
  lead?: string
}

function firstWords(): Candidate[] {
  return LISTED.map((name) => {
    const [first = name] = name.split(' ')
    return [first, isCommand(first) ? COMMANDS[first].summary : COMMANDS[name].group]
  })
}

function secondWords(family: string): Candidate[] {
  return commandsUnder(family).map((name) => [name.slice(family.length + 1), COMMANDS[name].summary])
}

function flagSpelled(name: CommandName, word: string): Flag | undefined {
  return Object.entries(COMMANDS[name].flags ?? {}).find(
    ([long, { short, aliases = [] }]) =>
      (short && word === `-${short}`) || [long, ...aliases].some((one) => word === `--${one}`),
  )?.[1]
}

function flagsOf(name: CommandName, typed: string): Candidate[] {
  // Those that the help leaves out would crowd the rest, so they need their first letter.
  const flags = Object.entries(COMMANDS[name].flags ?? {}).filter(
    ([, { isUnlisted }]) => !isUnlisted || typed.length > 2,
  )
  return [
    ...flags.map(([long, { help }]): Candidate => [`--${long}`, help]),
    ['--help', 'Flags and an example'],
  ]
}

function valueOf({ value, choices = [] }: Flag): Expected {
  return { known: choices.map((choice) => [choice]), placeholder: value?.replace('…', '') }
}

/** In a usage line, a word in lower case stands for itself, and one with "…" repeats. */
function operandOf(name: CommandName, given: readonly string[]): Expected {
  const forms = (COMMANDS[name].operands ?? '').replace(/\[-- .*/, '').split(' | ')
  const slotsOf = (form: string): string[] => form.match(/[\w|:…]+/g)?.filter((slot) => slot[0] !== ':') ?? []
  const begun = forms.map(slotsOf).filter((slots) => slots[0] === given[0])
  const names = (begun.length > 0 ? begun : forms.map(slotsOf)).flatMap((slots) => {
    const slot = slots[given.length] ?? (slots.at(-1)?.endsWith('…') ? slots.at(-1) : undefined)
    return slot?.replace('…', '').split('|') ?? []
  })
  const isLiteral = (word: string): boolean => /^[a-z]/.test(word)
  return {
    known: names.filter(isLiteral).map((word) => [word]),
    placeholder: names.find((word) => !isLiteral(word)),
  }
}

function expectedIn(name: CommandName, before: readonly string[], typed: string): Expected {
  const given: string[] = []
  let waiting: Flag | undefined
  let list: Flag | undefined
  for (const word of before) {
    if (waiting) waiting = undefined
    else if (word === '--') return { known: [], placeholder: 'PATH' }
    else if (word.startsWith('-') && word !== '-') {
      const flag = flagSpelled(name, word)
      waiting = flag?.value && !flag.implied ? flag : undefined
      list = flag?.value === 'FILE…' ? flag : undefined
    } else given.push(word)
  }
  if (waiting) return valueOf(waiting)
  const [lead, spelling] = /^(--[\w-]+)=/.exec(typed) ?? []
  const inline = spelling && flagSpelled(name, spelling)
  if (inline) return { ...valueOf(inline), lead }
  if (typed.startsWith('-')) return { known: flagsOf(name, typed) }
  if (list) return valueOf(list)
  const operand = operandOf(name, given)
  return { ...operand, known: [...(given.length === 0 ? secondWords(name) : []), ...operand.known] }
}

/** `words` follow the program's name. The last is the one that is being typed, and may be empty. */
export function expectedAt(words: readonly string[]): Expected {
  const [before, typed = ''] = [words.slice(0, -1), words.at(-1)]
  if (before.length === 0)
    return {
      known: typed.startsWith('-')
        ? [['--help'], ['--version']]
        : [...firstWords(), ['help', 'List the commands']],
    }
  if (before[0] === 'help') return expectedAt(words.slice(1))
  const [name, rest] = splitCommand(before)
  return isCommand(name)
    ? expectedIn(name, rest, typed)
    : { known: rest.length === 0 ? secondWords(name) : [] }
}
