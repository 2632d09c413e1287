// How much of a runner's output reached the agent.

export interface View {
  losesStart: boolean
  losesEnd: boolean
  /** Lines were picked or rewritten. */
  isFiltered: boolean
  losesErrors: boolean
  /** `timeout` may have ended it without a word. */
  mayStopEarly: boolean
  /** Whether lines like these would have got through the filters. */
  keeps: (...samples: string[]) => boolean
}

type LineTest = (line: string) => boolean

/** Clients trim blank lines from both ends, so output that was cut may be a little shorter than its limit. */
const TRIMMED_LINES = 3
const MAX_PATTERN = 300
const MAX_REPEATS = 4

export function isWhole({ losesStart, losesEnd, isFiltered }: View): boolean {
  return !losesStart && !losesEnd && !isFiltered
}

/** `shown` counts the lines of output. A limit that they did not reach cut nothing. */
export function viewThrough(filters: readonly string[][], shown: number): View {
  const tests: LineTest[] = []
  const lost = { losesStart: false, losesEnd: false }
  const effective = filters.filter((words) => !changesNothing(words))
  for (const [at, [name = '', ...args]] of effective.entries()) {
    if (name === 'head' || name === 'tail') {
      const isSpare =
        at === effective.length - 1 && (shown === 0 ? 1 : shown + TRIMMED_LINES) < lineLimit(args)
      if (!isSpare) lost[name === 'head' ? 'losesEnd' : 'losesStart'] = true
    } else {
      tests.push((/^(?:[ef]?grep|rg)$/.test(name) && grepTest(name, args)) || (() => false))
    }
  }
  return {
    ...lost,
    isFiltered: tests.length > 0,
    losesErrors: false,
    mayStopEarly: false,
    keeps: (...samples) => samples.every((sample) => tests.every((test) => test(sample))),
  }
}

function changesNothing([name, ...args]: readonly string[]): boolean {
  if (name === 'sed') return /^(?:-[Er] )?s\/\\(?:x1[bB]|033|e)\\\[[^/]*\/\/g$/.test(args.join(' '))
  return name === 'tee' || (name === 'cat' && args.length === 0)
}

/** 0 for a limit that is not a count of lines. */
function lineLimit(args: readonly string[]): number {
  return args.length === 0 ? 10 : Number(/^(?:-n ?|--lines[= ]|-)(\d+)$/.exec(args.join(' '))?.[1] ?? 0)
}

function grepTest(name: string, args: readonly string[]): LineTest | undefined {
  const patterns: string[] = []
  let switches = { egrep: 'E', rg: 'E', fgrep: 'F' }[name] ?? ''
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? ''
    if (word === '-e' || word === '--') patterns.push(args[++at] ?? '')
    else if (/^-[ABC]$/.test(word)) at++
    else if (/^(?:-[ABC]\d+|--line-buffered|--colou?r(?:=\w+)?)$/.test(word)) continue
    else if (/^-[EFPaiv]+$/.test(word)) switches += word
    else if (word.startsWith('-')) return undefined
    else patterns.push(word)
  }
  const source = patterns.map((pattern) => translate(pattern, switches)).join('|')
  // The pattern is a transcript's word, so one that could backtrack for long is not run.
  const isRisky = /\)[*+{?]/.test(source) || source.length > MAX_PATTERN || repeatsTooOften(source)
  if (isRisky) return undefined
  try {
    const pattern = new RegExp(source, switches.includes('i') ? 'i' : '')
    return (line) => pattern.test(line) !== switches.includes('v')
  } catch {
    return undefined
  }
}

function repeatsTooOften(source: string): boolean {
  const parts = source.includes('(') ? [source] : source.split('|')
  return parts.some((part) => part.split(/[*+?{(]/).length > MAX_REPEATS + 1)
}

function translate(pattern: string, switches: string): string {
  if (switches.includes('F')) return pattern.replace(/[^\w\s]/g, '\\$&')
  const extended = /[EP]/.test(switches)
    ? pattern
    : pattern.replace(/\\?[|(){}+?]/g, (found) => (found.length === 2 ? found.slice(1) : `\\${found}`))
  return extended.replaceAll('[:space:]', '\\s').replaceAll('[:digit:]', '\\d')
}
