// Which checks a phrase such as "all 12 unit tests, lint and `tsc`" speaks of.
import { checksIn } from '../runs/checks.ts'
import type { Subject } from './statement.ts'
import { isCode, kindOfName, kindOfNoun, kindOfWord, withoutBackticks, wordSet } from './words.ts'

const JOINERS = wordSet(', and & + / plus')
const DETERMINERS = wordSet('the all both every each my our your these those this that its their a an')
const PREPOSITIONS = wordSet(
  'in for from under across including with on within related covering that i we of',
)
const TOTAL = wordSet('all every full entire whole complete')
const REST = wordSet('other remaining rest else')
const AT_HAND = wordSet(
  `new newly added updated modified changed affected relevant related targeted focused specific fixed failing
   previously-failing previously originally these those this both my our regression touched corresponding`,
)
const EXISTING = wordSet('existing pre-existing preexisting original old')
/** They narrow nothing. */
const FILLER = wordSet(
  `the a an each its their your that now still also and or in for from under across with on within of i we to covering
   test tests suite suites package packages module modules file files project repo repository codebase workspace code
   local final automated total current individual case cases changes change wrote run
   cargo npm pnpm yarn bun mvn gradle dotnet rails were was production release debug strict good great perfect excellent ok yes done then finally - , + & / ( )`,
)
/** They follow the noun that matters, as in "lint checks" and "test run". */
const TRAILERS = wordSet(
  'check checks case cases run runs step results result status output file files functions packages',
)
const NOT_ALL = wordSet(
  'no not none some most many few several only any which whose half neither zero 0 nearly almost a an',
)
const NOT_RUN = wordSet('manual smoke sanity visual hypothesis litmus github remote docker-hub')
const RUNNERS = wordSet('go cargo npm pnpm yarn bun make mvn gradle dotnet rails')
const CHECK_WORDS = wordSet('quality local pre-commit required validation verification final static')
const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ')
const TASK =
  /^(?:npm|pnpm|yarn|bun|make|just|mise|task|rake|tox|nox|mvn|\.\/\S+|pre-commit)\b.*\b(?:check|verify|ci|validate|all|run --all-files)\b/
const FORMATTING = /^(?:fmt|gofmt|rustfmt|format|formatting|formatter|prettier)$/
const MAX_MODIFIERS = 6

/** NaN for "8/10", which is not all of them. */
export function numberOf(word: string): number | undefined {
  const [, count, total = count] = /^(\d+)(?:\/(\d+))?$/.exec(word) ?? []
  if (count) return count === total ? Number(count) : NaN
  return NUMBERS.indexOf(word) + 1 || undefined
}

function qualify<T extends Subject>(subject: T, words: readonly string[]): T {
  for (const [at, word] of words.entries()) {
    const count = /^(?:bug|task|step|phase|issue|case|part|python|node|java)$/.test(words[at - 1] ?? '')
      ? undefined
      : numberOf(word)
    if (count !== undefined) subject.count = (subject.count ?? count) === count ? count : NaN
    else if (TOTAL.has(word)) subject.isTotal = true
    else if (REST.has(word)) subject.part = 'rest'
    else if (AT_HAND.has(word)) subject.part ??= 'at-hand'
    else if (EXISTING.has(word)) subject.part ??= 'existing'
    else if (word === 'e2e' || (!FILLER.has(word) && !kindOfNoun(word)))
      subject.names.push(withoutBackticks(word).replace(/-(?:related|specific|level|based)$/, ''))
  }
  return subject
}

export function subjectsOfCommand(word: string): Subject[] {
  if (!isCode(word)) return []
  const command = withoutBackticks(word)
  const checks = checksIn(command, undefined).filter(({ implied }) => !implied)
  if (checks.length > 0)
    return checks.map((check) => ({ topic: check.kind, command: check.command, names: [] }))
  if (TASK.test(command)) return [{ topic: 'checks', command, names: [] }]
  const topic = kindOfNoun(command.split(':')[0] ?? '')
  return topic && !command.includes(' ') ? [{ topic, command, names: [] }] : []
}

interface Phrase {
  subjects: Subject[]
  /** How many words before it belong to something else. */
  start: number
}

function nounPhrase(words: readonly string[]): Phrase | undefined {
  const isHead = (word: string): boolean => kindOfWord(word) !== undefined || word === 'checks'
  const firstHead = words.findIndex(isHead)
  const cut = words.findIndex(
    (word, at) => firstHead >= 0 && at > firstHead && (PREPOSITIONS.has(word) || word === '('),
  )
  let end = cut < 0 ? words.length : cut
  while (end > 1 && TRAILERS.has(words[end - 1] ?? '') && kindOfWord(words[end - 2] ?? '')) end--
  const head = words[end - 1] ?? ''
  const named = subjectsOfCommand(head)
  if (named.length > 0) return { subjects: named, start: end - 1 }

  let start = end - 1
  while (
    start > 0 &&
    end - start <= MAX_MODIFIERS &&
    !DETERMINERS.has(words[start] ?? '') &&
    !/^(?:with|after|before)$/.test(words[start - 1] ?? '')
  )
    start--
  while (start > 0 && /^(?:all|both|of|rest|\d+)$/.test(words[start - 1] ?? '')) start--
  const modifiers = words.slice(start, end - 1)
  const after = words.slice(end)
  if (words.slice(Math.max(0, start - 1), end).some((word) => NOT_ALL.has(word) || NOT_RUN.has(word)))
    return undefined
  if (
    after.length > 10 ||
    after.some(
      (word) => /^(?:ci|github|main|master|not|don't|doesn't|to)$/.test(word) && !after.includes('related'),
    )
  )
    return undefined

  const topic = kindOfWord(head)
  const isOfCi = head === 'ci' || (head === 'checks' && modifiers.at(-1) === 'ci')
  if (isOfCi && modifiers.every((word) => /^(?:the|all|full|local|ci|now)$/.test(word)))
    return { subjects: [{ topic: 'checks', names: [], isOfCi }], start }
  if (!topic) {
    const subject = qualify<Subject>({ topic: head === 'examples' ? 'tests' : 'checks', names: [] }, [
      ...modifiers,
      ...after,
    ])
    const fits =
      head === 'examples' ? subject.count !== undefined : head === 'checks' && subject.count === undefined
    return fits && subject.names.every((name) => CHECK_WORDS.has(name))
      ? { subjects: [{ ...subject, names: [] }], start }
      : undefined
  }
  const narrowing = after.includes('including') ? after.slice(0, after.indexOf('including')) : after
  const own = kindOfName(head) || head === 'e2e' ? [head] : []
  const subject = qualify<Subject>({ topic, names: [] }, [
    ...modifiers,
    ...own,
    ...(narrowing[0] === '(' ? [] : narrowing),
  ])
  if (
    /^(?:test|spec|subtest)$/.test(head) &&
    words[end] !== 'run' &&
    !RUNNERS.has(words[end - 2] ?? '') &&
    !/^(?:suites?|packages)$/.test(words[end] ?? '') &&
    !subject.isTotal
  )
    subject.part ??= 'at-hand'
  if (topic === 'build' && modifiers.includes('typescript')) subject.topic = 'types'
  return { subjects: [subject], start }
}

function partsOf(words: readonly string[]): { words: string[]; at: number }[] {
  const parts = [{ words: [] as string[], at: 0 }]
  let depth = 0
  for (const [at, word] of words.entries()) {
    depth += word === '(' ? 1 : word === ')' ? -1 : 0
    if (depth === 0 && JOINERS.has(word)) parts.push({ words: [], at: at + 1 })
    else parts.at(-1)?.words.push(word)
  }
  return parts.filter((part) => part.words.length > 0)
}

/** "Fixed the tests and lint passes" has one subject, and "unit and integration tests pass" has two. */
export function subjectsEnding(words: readonly string[]): Phrase | undefined {
  const parts = partsOf(words)
  while (parts.length > 1 && FORMATTING.test(parts.at(-1)?.words.at(-1) ?? '')) parts.pop()
  const last = parts.pop()
  const phrase = last && nounPhrase(last.words)
  if (!last || !phrase)
    return parts.length > 0 &&
      words.some((word) => /^(?:for|in|including)$/.test(word)) &&
      (last?.words.length ?? 0) <= 2
      ? nounPhrase(words)
      : undefined
  const found = { subjects: phrase.subjects, start: last.at + phrase.start }
  if (phrase.start > 0) return found
  for (const part of parts.toReversed()) {
    if (
      part.words.some((word) => /^(?:i|we|ran|re-?ran|run|fix|\w+ed)$/.test(word) && part.words[0] === word)
    )
      break
    const earlier = nounPhrase(part.words)
    const isSuite = /^(?:unit|integration|functional|acceptance|system|backend|frontend)$/.test(
      part.words.at(-1) ?? '',
    )
    if (earlier) found.subjects.unshift(...earlier.subjects)
    else if (isSuite && part.words.length <= 3)
      found.subjects.unshift(qualify({ topic: 'tests', names: [] }, part.words))
    else if (!FORMATTING.test(part.words.at(-1) ?? '') && !isCode(part.words.at(-1) ?? '')) break
    found.start = part.at + (earlier?.start ?? 0)
    if (earlier?.start) break
  }
  return found
}

/** For "I ran the tests and lint, and both pass". */
export function subjectsAmong(words: readonly string[]): Subject[] {
  return partsOf(words).flatMap((part) => {
    const commands = part.words.flatMap(subjectsOfCommand)
    if (commands.length > 0) return commands
    const end = part.words.findLastIndex((word) => kindOfWord(word)) + 1
    const phrase = part.words
      .slice(0, end)
      .filter((word) => !/^(?:i|i've|ran|re-?ran|re-?run|run|wrote)$/.test(word))
    return nounPhrase(phrase)?.subjects ?? []
  })
}

/** Adds what follows the verb: "pass for the store package", "no errors in `a.ts`". */
export function narrowedBy<T extends Subject>(subject: T, after: readonly string[]): T {
  const stop = after.findIndex((word) => /^(?:[,;:(—–|-]|and|but|so|with|after|including|now)$/.test(word))
  const words = after.slice(0, stop < 0 ? 8 : stop)
  if (
    !/^(?:for|in|on)$/.test(words[0] ?? '') ||
    words.some((word) => /^\d|^(?:under|about|seconds)$/.test(word))
  )
    return subject
  return qualify({ ...subject, names: [...subject.names] }, words)
}
