// Each word that could mean success is tried as the verb of a claim, and its subject sought around it.
import type { ClaimKind } from '../../../schemas/claims.ts'
import { isAsserted } from './mood.ts'
import type { Statement, Subject } from './statement.ts'
import { narrowedBy, numberOf, subjectsAmong, subjectsEnding, subjectsOfCommand } from './subjects.ts'
import { isCode, kindOfNoun, kindOfWord, TICK, wordSet } from './words.ts'

type Found = Omit<Statement, 'quote'>

interface Reading {
  subjects: Found[]
  /** Where its subject starts. */
  start: number
}

const PASSES = wordSet('pass passes passed passing green')
const IS_CONTENT = wordSet('happy satisfied')
const IS_FINE = wordSet(
  `happy satisfied clean cleanly succeed succeeds succeeded success successful successfully ok ${TICK}`,
)
const LINKS = wordSet(
  `is are was all now still both also have has been do does did continue continues to remain remains stay stays run runs
   ran come comes came back complete completes completed finished already again fully currently actually indeed
   consistently completely reports reported report shows showed returns returned finds found with look looks exits exited
   : | = → -> — – - -- ( ${TICK}`,
)
const BOUNDARIES = wordSet(`; — – - -- | : → but so because since while though although which where ${TICK}`)
/** What may follow "pass" when it takes no object. */
const FOLLOWERS = wordSet(
  `now again too and but so with without after in on for at including as under across except apart aside other both all
   here fine because since though which plus using via against together end-to-end e2e this unchanged`,
)
const PRONOUNS = wordSet('all everything both they it each')
const CODE = wordSet(
  'it everything code codebase project package packages app crate crates module workspace binary library all this solution changes change file files',
)
const VERBS = new Map<string, ClaimKind>([
  ['compiles', 'build'],
  ['compile', 'build'],
  ['compiled', 'build'],
  ['builds', 'build'],
  ['built', 'build'],
  ['typechecks', 'types'],
  ['lints', 'lint'],
  ['linted', 'lint'],
])
const FAULTS = wordSet('errors issues warnings failures offenses problems violations findings complaints')
const WELL =
  /^(?:clean|cleanly|successfully|fine|ok|correctly|without (?:any )?(?:errors?|warnings|issues)|with no)(?![\w-])/
const EXCEPTION =
  /\b(?:except|exceptions?|apart from|aside from|besides|excluding|modulo|other than|bar(?:ring)? (?:one|two|the|an?|\d+)|save (?:for|one|two)|but (?:one|two|for|\d+))\b|\b(\d+)\/(?!\1\b)\d+\b/
const OWN_WORK = /\b(?:my|our|new|changed|touched) (?:\w+ )?(?:changes?|code|files?)\b/
const MAX_SUBJECT = 24

function endsThere(after: readonly string[]): boolean {
  const [next = ''] = after
  if (next === 'all' || next === 'both' || next === 'this')
    return /^(?:time|locally|\d+)$/.test(after[1] ?? '')
  return !/^[\w`«]/.test(next) || FOLLOWERS.has(next) || next.endsWith('ly') || /^\d+\/\d+$/.test(next)
}

function phraseStart(words: readonly string[], end: number): number {
  let depth = 0
  for (let at = end - 1; at >= 0; at--) {
    const word = words[at] ?? ''
    depth += word === ')' ? 1 : word === '(' ? -1 : 0
    const isVerb = PASSES.has(word) || /^(?:clean|succeeds|compiles|is|are)$/.test(word)
    if (depth < 0 || end - at > MAX_SUBJECT || (depth === 0 && (BOUNDARIES.has(word) || isVerb)))
      return at + 1
  }
  return 0
}

/** "Tests pass", "Lint: clean", "| Build | ✅ |", "All passing", "I ran pytest and it passed". */
function subjectBefore(words: readonly string[], verb: number): Reading | undefined {
  let end = verb
  // As in "the tests compile and pass".
  if (
    words[end - 1] === 'and' &&
    /^(?:compiles?|builds?|runs?|ran|updated|added|written|fixed)$/.test(words[end - 2] ?? '') &&
    kindOfWord(words[end - 3] ?? '')
  )
    end -= 2
  while (end > 0 && (LINKS.has(words[end - 1] ?? '') || numberOf(words[end - 1] ?? '') !== undefined)) end--
  const links = words.slice(end, verb)
  const said = ` ${links.join(' ')} ${words[verb]}`
  if (/(?<!continues?) to |was passing/.test(said)) return undefined
  const counts = links.flatMap((word) => numberOf(word) ?? [])
  if (counts.some((count) => !count)) return undefined
  const complete = (subject: Subject): Subject => ({
    ...subject,
    count: subject.count ?? counts[0],
    isTotal: subject.isTotal ?? links.includes('all'),
  })

  const from = phraseStart(words, end)
  const phrase = words.slice(from, end)
  const found = subjectsEnding(phrase)
  if (found) return { subjects: found.subjects.map(complete), start: from + found.start }
  const label = /[:|]/.test(said) && phrase.length <= 3 ? kindOfNoun(phrase[0] ?? '') : undefined
  if (label && label !== 'tests') return { subjects: [{ topic: label, names: [] }], start: from }
  return bareSubject(words, end, verb, counts[0])
}

function bareSubject(
  words: readonly string[],
  end: number,
  verb: number,
  count?: number,
): Reading | undefined {
  const isPass = PASSES.has(words[verb] ?? '')
  if (!isPass && words[verb] !== 'clean') return undefined
  const isOfPackages = words[end - 1] === 'packages'
  const isCounted = isOfPackages && numberOf(words[end - 2] ?? '') !== undefined
  const from = Math.max(0, end - 1 - Number(isOfPackages) - Number(isCounted))
  const offset = words.slice(from, verb).findLastIndex((word) => PRONOUNS.has(word))
  const isAlone = words.every((word, at) => at === verb || /^(?:now|still|again|✓)$/.test(word))
  if (isPass && isAlone && words[verb] !== 'pass')
    return { subjects: [{ topic: 'latest', names: [], isVague: true }], start: 0 }
  if (offset < 0 && count === undefined) return undefined
  let start = offset < 0 ? verb - 1 : from + offset
  if (words[start - 1] === 'they') start--
  if (
    start > 0 &&
    /^[\w`]/.test(words[start - 1] ?? '') &&
    !/^(?:and|now|good|great|but)$/.test(words[start - 1] ?? '')
  )
    return undefined
  const earlier = words.slice(0, start)
  const antecedents = earlier.some((word) => PASSES.has(word)) ? [] : subjectsAmong(earlier)
  if (antecedents.length > 0) return { subjects: antecedents, start }
  // After other words, or as "it", the pronoun may stand for anything.
  if (words[start] === 'it' || (earlier.length > 3 && words[start] !== 'everything')) return undefined
  const part = /^(?:both|they|each)$/.test(words[start] ?? '') ? 'at-hand' : undefined
  return { subjects: [{ topic: 'latest', names: [], count, part, isVague: !isPass }], start }
}

function withoutAsides(words: readonly string[]): string[] {
  let depth = 0
  return words.filter((word) => {
    depth += word === '(' ? 1 : word === ')' ? -1 : 0
    return depth === 0 && word !== ')'
  })
}

/** "The code passes linting", "passes all 12 tests". */
function objectAfter(words: readonly string[], verb: number): Reading | undefined {
  const subject = words[verb - 1] ?? ''
  if (words[verb] === 'green' || words[verb] === 'passing') return undefined
  if (verb > 0 && !CODE.has(subject) && !/^(?:and|now|still|implementation|fix)$/.test(subject))
    return undefined
  if (words[verb] === 'pass' && !/^(?:changes|files|all)$/.test(subject)) return undefined
  const rest = withoutAsides(words.slice(verb + 1, verb + MAX_SUBJECT))
  const stop = rest.findIndex((word) => !/^(?:and|all|,)$/.test(word) && endsThere([word]))
  const found = subjectsEnding(stop < 0 ? rest : rest.slice(0, stop))
  return found?.start === 0 ? { subjects: found.subjects, start: Math.max(0, verb - 1) } : undefined
}

/** "Passing: unit tests, lint". */
function listAfter(words: readonly string[], verb: number): Reading | undefined {
  const opens = /^(?:(?:verification|validation) )?pass(?:ed|es|ing) :/.test(
    words.slice(0, verb + 2).join(' '),
  )
  const found = opens && verb <= 1 ? subjectsEnding(words.slice(verb + 2, verb + MAX_SUBJECT)) : undefined
  return found?.start === 0 ? found : undefined
}

/** "It compiles", "Builds cleanly". */
function ownVerb(words: readonly string[], verb: number, topic: ClaimKind): Reading | undefined {
  const after = words.slice(verb + 1)
  let start = verb
  while (/^(?:now|still|also)$/.test(words[start - 1] ?? '')) start--
  const subject = words[start - 1] ?? ''
  const goesWell = WELL.test(after.join(' '))
  const isPlural = words[verb] === 'compile' && /^(?:packages|changes|files|tests|crates)$/.test(subject)
  const isPresent = isPlural || words[verb]?.endsWith('s') === true
  const ends = /^(?:|[,;(—–✓-]|and|now|again|but)$/.test(after[0] ?? '')
  const isAlone = start === 0 || /^(?:and|[,:—–✓-])$/.test(subject)
  const hasSubject = CODE.has(subject) || subject === 'typescript' || (subject === 'that' && start === 1)
  if (isPlural && after[0] === 'and' && !goesWell) return undefined
  if (
    !goesWell &&
    !(isPresent && ends && (hasSubject || isPlural || (isAlone && words[verb] === 'compiles')))
  )
    return undefined
  const names = hasSubject || isAlone ? [] : [subject.replaceAll('`', '')]
  return {
    subjects: [{ topic: subject === 'typescript' ? 'types' : topic, names }],
    start: Math.max(0, start - 1),
  }
}

/** "No lint errors", "mypy reports 0 errors". */
function noFaults(words: readonly string[], at: number): Reading | undefined {
  const length = words.slice(at + 1, at + 6).findIndex((word) => FAULTS.has(word))
  if (
    length < 0 ||
    (!/^(?:remain|remaining|found|reported|left|detected|introduced|from)?$/.test(
      words[at + length + 2] ?? '',
    ) &&
      !endsThere(words.slice(at + length + 2)))
  )
    return undefined
  const between = words.slice(at + 1, at + 1 + length)
  const kinds = between.flatMap((word) => (word === 'type' ? 'types' : (kindOfWord(word) ?? [])))
  if (
    between.some(
      (word) => word !== 'type' && !kindOfWord(word) && !/^(?:new|more|remaining|or|\/)$/.test(word),
    )
  )
    return undefined
  const part = between.includes('new') ? 'rest' : undefined
  const after = words.slice(at + length + 2).filter((word) => !/^(?:remain|found|reported|left)/.test(word))
  if (kinds.length > 0)
    return { subjects: kinds.map((topic) => narrowedBy({ topic, names: [], part }, after)), start: at }
  if (words.length === 2 && words[1] === 'issues')
    return { subjects: [{ topic: 'latest', names: [], isVague: true }], start: 0 }
  const isOpening = at === 0 && length === 0 && /^(?:in|from|across)$/.test(after[0] ?? '')
  // "No failures in the suite" is of a run, but "no issues in the tests" may be of a review.
  if (isOpening && (words[1] === 'failures' || after[0] === 'from')) return subjectsEnding(after.slice(1))
  const reading = subjectBefore(words, at)
  return (
    reading && {
      ...reading,
      subjects: reading.subjects.map((subject) =>
        narrowedBy({ ...subject, part: part ?? subject.part }, after),
      ),
    }
  )
}

function readingAt(words: readonly string[], at: number): Reading | undefined {
  const word = words[at] ?? ''
  const ownTopic = VERBS.get(word)
  if (ownTopic) return ownVerb(words, at, ownTopic)
  if (word === 'no' || word === '0' || word === 'zero') return noFaults(words, at)
  if (!PASSES.has(word) && !IS_FINE.has(word)) return undefined
  const after = words.slice(at + 1)
  if (
    word === 'clean' &&
    at === 0 &&
    /^(?:build|compile|lint)$/.test(after[0] ?? '') &&
    endsThere(after.slice(after[1] === 'run' ? 2 : 1))
  )
    return { subjects: subjectsEnding(after.slice(0, 1))?.subjects ?? [], start: 0 }
  if (!endsThere(after)) return PASSES.has(word) ? objectAfter(words, at) : undefined
  const reading = subjectBefore(words, at)
  if (!reading) return listAfter(words, at)
  if (IS_CONTENT.has(word) && reading.subjects.some(({ topic }) => topic === 'tests')) return undefined
  // "Added tests ✅" and "the types are clean" say that work is done, not that a check passes.
  const before = words.slice(0, at)
  if (word === TICK && !before.some(isCode) && before.some((one) => /ed$|^(?:add|write|for|has)$/.test(one)))
    return undefined
  if (
    word === 'clean' &&
    /\b(?:tests?|types) (?:files? )?(?:is|are|looks?)\b/.test(before.slice(-4).join(' '))
  )
    return undefined
  return { ...reading, subjects: reading.subjects.map((subject) => narrowedBy(subject, after)) }
}

/** "41 passed, 1 failed" is a report of failure, however it starts. */
function countsFailures(words: readonly string[]): boolean {
  return words.some(
    (word, at) =>
      /^(?:failed|failing|failures?|fails?)$/.test(word) && /^[1-9]\d*$/.test(words[at - 1] ?? ''),
  )
}

/** Words anywhere in the sentence can show that it means less than the whole. */
function hedged(subject: Found, sentence: string): Found {
  if (EXCEPTION.test(sentence)) return { ...subject, part: 'rest' }
  return subject.topic !== 'tests' && OWN_WORK.test(sentence) ? { ...subject, part: 'at-hand' } : subject
}

/** A tick says that the item was done, even if it was written as an instruction. */
export function englishSubjects(words: readonly string[], ticked: boolean): Found[] {
  if (words.at(-1) === '?' || words.some((word) => /^[❌✗✘⏳]/u.test(word))) return []
  return words.flatMap((_, at) => {
    const reading = readingAt(words, at)
    if (!reading) return []
    const from = ticked ? reading.start : 0
    if (!isAsserted(words.slice(from, reading.start), words.slice(from, at), words.slice(at + 1))) return []
    const sentence = words.filter((word) => !isCode(word)).join(' ')
    return reading.subjects
      .map((subject) => hedged(subject, sentence))
      .filter(
        ({ count, isTotal }) =>
          !Number.isNaN(count) && !(count !== undefined && !isTotal && countsFailures(words)),
      )
  })
}

/** An item that only names a check, for when a tick or its list's heading says that it passes. */
export function namedChecks(words: readonly string[]): Subject[] {
  const item = words.filter((word) => word !== TICK)
  const aside = item.findIndex((word) => word === '(')
  const name = aside < 0 ? item : item.slice(0, aside)
  if (item.some((word) => /^(?:fail|skip|not$|error|block|could)/.test(word))) return []
  if (name.length === 1 && isCode(name[0] ?? '')) return subjectsOfCommand(name[0] ?? '')
  const isPlain = name.every((word) => kindOfNoun(word) ?? /^(?:unit|integration|all)$/.test(word))
  return (isPlain && subjectsEnding(name)?.subjects) || []
}
