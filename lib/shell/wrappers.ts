import { flagLength, flags, programName, type Flags } from './flags.ts'

// Flags that change the folder (`env -C`, `sudo -i`) or run nothing (`command -v`) are missing on purpose.
const WRAPPERS: ReadonlyMap<string, Flags> = new Map([
  ['timeout', flags('--foreground --preserve-status -v --verbose', '-k --kill-after -s --signal')],
  ['nice', flags('-0 -1 -2 -3 -4 -5 -6 -7 -8 -9', '-n --adjustment')],
  ['nohup', flags()],
  ['setsid', flags('-f --fork -w --wait -c --ctty')],
  ['env', flags('- -i --ignore-environment', '-u --unset')],
  [
    'sudo',
    flags('-E --preserve-env -H --set-home -n --non-interactive -b --background', '-u --user -g --group'),
  ],
  ['command', flags('-p')],
  ['exec', flags('-c -l', '-a')],
  ['time', flags('-p --portability')],
  ['stdbuf', flags('', '-i --input -o --output -e --error')],
])

/** Nobody stacks this many, and each one adds a copy of the command to match rules against. */
const MAX_WRAPPERS = 8

/** Where each wrapper starts in a command's words, followed by where the wrapped program does. */
export function programStarts(words: readonly string[]): number[] | undefined {
  const starts: number[] = []
  let at: number | undefined = 0
  while (at !== undefined && at < words.length && starts.length <= MAX_WRAPPERS) {
    starts.push(at)
    const name: string = programName(words[at] ?? '') ?? ''
    const known = WRAPPERS.get(name)
    if (!known) return starts
    at = skipArguments(name, known, words, at + 1)
  }
  return undefined
}

/** As another user, or with an emptied environment, `dailies` would miss its PATH entry and its session. */
export function losesEnvironment(wrapperWords: readonly string[]): boolean {
  return wrapperWords.some((word) => /(?:^|\/)sudo$|^(?:-i?|--ignore-environment)$/.test(word))
}

function skipArguments(
  name: string,
  known: Flags,
  words: readonly string[],
  start: number,
): number | undefined {
  let at = start
  while (words[at]?.startsWith('-') && words[at] !== '--') {
    const length = flagLength(words[at] ?? '', known)
    if (!length) return undefined
    at += length
  }
  if (words[at] === '--') at++
  if (name === 'timeout') return at + 1
  if (name === 'env' || name === 'sudo') while (/^\w+=/.test(words[at] ?? '')) at++
  return at
}
