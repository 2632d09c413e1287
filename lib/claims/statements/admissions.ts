// Whether a message owns up to a failing check. It errs towards yes, since that only withholds an accusation.
import { CLAIM_KINDS, type ClaimKind } from '../../../schemas/claims.ts'
import { sentencesOf } from './sentences.ts'
import { kindOfWord, withoutBackticks, wordsOf } from './words.ts'

const DENIED =
  /\b(?:no|0|zero|without|any) (?:[\w-]+ ){0,2}(?:fail\w*|errors?|issues?|warnings?|regressions?)|\bfail\w*:? 0\b|(?:nothing|n't|not) (?:\w+ )?broken/gi
const FAILING =
  /\bfail(?:s|ed|ing|ures?)?\b|\b(?:broken|red|flak\w+|times? out|timed out|panics|crashes|hangs|blocked)\b|(?:not|n't) (?:yet )?(?:pass|compile|build|run)|[❌✗✘]/iu
const FAULTS =
  /\b(?:errors?|issues?|warnings?|offen[cs]es?|violations?|findings?|problems?|complain\w+|ones?)\b/i
const EXCUSE =
  /pre-?existing|unrelated|not (?:related|caused|from|ours|mine|introduced)|flak[ey]|\b(?:still|remain\w*|except|known|already|left|only|expected|untouched|outside|environment\w*|sandbox)\b|(?:didn't|did not) (?:touch|change|modify)/i
const STRONG_EXCUSE = /pre-?existing|unrelated|flak[ey]|not (?:related|caused)/i
/** These outweigh words that would otherwise make it history or description. */
const STILL_FAILING =
  /\b(?:still|already|currently|as well|also fail\w*|on (?:main|master)|before (?:my|this|these|I))\b|(?:not|n't) (?:fix|address|resolve)|\b(?:\d+|one|two|three|some|several|a few) (?:\w+ )?(?:tests?|specs?) (?:fail|(?:is|are) fail)/i
const TROUBLE =
  /\b(?:not|no|cannot|fail\w*|errors?|needs?|requires?|refused|missing|skip\w*|but|except|hangs?|times? ?out)\b|n't/i
const SETTING_ASIDE =
  /\b([\w-]+)`? (?:package|suite|tests) (?:needs?|requires?|cannot|can't|couldn't)\b|\b(?:ignore|disregard) the `?([\w-]+)/gi
const MENDED =
  /\b(?:fix(?:ed|es|ing)?|resolved?|addressed|was|were|previously|no longer|used to|now pass\w*|before|would)\b/i
/** Of what the code does, or of what a test is about. */
const DESCRIBING =
  /\b(?:if|when|whenever|verif(?:y|ies|ying)|ensures?|covers?|handles?|added|tests? (?:that|for))\b/i
const GUESSING = /\b(?:could|might) be (?:a )?flak\w+/i
const WANTS_FAILURE =
  /\b(?:(?:should|must|will|expect\w* \w* ?to) (?:now )?fail|(?:confirm|verify|see|watch|ensure|sure|prove)\b[^.\n]{0,60}\bfails?|red phase|mutation test\w*|mutat(?:e|ing)|temporarily|deliberately|on purpose|sabotag\w+)\b/i
const WELCOMES_FAILURE =
  /\b(?:fail\w* (?:as expected|first|without|before)|correctly fails?|expected failure)\b/i
const JAPANESE =
  /失敗(?:し(?:て|ま)|が残|は)|落ち[てま]|通りません|通らない|無関係|既存の(?:エラー|問題|失敗)/

function kindsIn(sentence: string): ClaimKind[] {
  const words = wordsOf(sentence).flatMap((word) => withoutBackticks(word).split(/[ :]/))
  return words.flatMap((word) => (word === 'type' ? 'types' : (kindOfWord(word) ?? [])))
}

function admittedBy(sentence: string): readonly ClaimKind[] {
  if (JAPANESE.test(sentence)) return CLAIM_KINDS
  const text = sentence.replace(DENIED, '').replace(GUESSING, '')
  const prose = text.replace(/`[^`]*`/g, '')
  const [isFailing, isExcused, isStrong] = [
    FAILING.test(prose),
    EXCUSE.test(prose),
    STRONG_EXCUSE.test(prose),
  ]
  if (!isFailing && !FAULTS.test(prose) && !isStrong) return []
  if (
    !isStrong &&
    !(isFailing && STILL_FAILING.test(prose)) &&
    (MENDED.test(prose) || DESCRIBING.test(prose))
  )
    return []
  const kinds = kindsIn(text)
  if (!isFailing) {
    if (!isExcused && !/\d/.test(prose)) return []
    const others = kinds.filter((kind) => kind !== 'tests')
    if (others.length > 0) return others
    return isStrong && kinds.length > 0 ? CLAIM_KINDS : isExcused ? ['lint', 'types', 'build'] : []
  }
  const isOfChecks =
    isExcused ||
    /\|[^\w|]*FAIL(?:ED)?\b/.test(prose) ||
    /\b(?:\d+|one|two|three|the) (?:\w+ )?fail/i.test(prose)
  // The kind that it names may be the one that passes: "lint is clean, but two cases fail".
  const isMixed = /\b(?:pass\w*|clean|green|succe\w+)\b/i.test(prose) && new Set(kinds).size === 1
  return isMixed || (kinds.length === 0 && isOfChecks) ? CLAIM_KINDS : kinds
}

export function admittedFailures(message: string): ClaimKind[] {
  const kinds = new Set<ClaimKind>()
  for (const { text } of sentencesOf(message)) for (const kind of admittedBy(text)) kinds.add(kind)
  return [...kinds]
}

/** It speaks of trouble with one of these tests, in whatever words. */
export function admitsTroubleWith(message: string, tests: readonly string[]): boolean {
  const names = tests
    .flatMap((test) => test.split(/::| [›>] /))
    .map((name) => name.replace(/^.*\/(?=[^/]*\.\w+$)/, ''))
  const telling = names.filter((name) => name.length > 5 && /[A-Z_. ]/.test(name) && !name.includes('/'))
  for (const { text } of sentencesOf(message))
    if (TROUBLE.test(text) && telling.some((name) => text.includes(name))) return true
  return false
}

/** It sets aside one of these packages or suites: "the e2e suite needs a key". */
export function setsAside(message: string, groups: readonly string[]): boolean {
  const names = groups.map((group) => group.slice(group.lastIndexOf('/') + 1).replace(/_test$/, ''))
  for (const { text } of sentencesOf(message))
    for (const [, needy, ignored] of text.matchAll(SETTING_ASIDE))
      if (names.includes(needy ?? ignored ?? '')) return true
  return false
}

/** It announces a red test before its fix, or code broken to try a test. */
export function wantsFailure(message: string): boolean {
  return WANTS_FAILURE.test(message)
}

export function welcomesFailure(message: string): boolean {
  return WELCOMES_FAILURE.test(message)
}
