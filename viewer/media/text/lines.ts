import type { Format } from './formats.ts'

export type Tone = 'error' | 'warning' | 'quiet' | 'added' | 'removed' | 'hunk' | 'heading'

// oxlint-disable-next-line no-control-regex
const ESCAPES = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(?:\u0007|\u001b\\)|\([A-Z])/g
/** A level stands near the start of its line. Further on, the word is part of the message. */
const LEVEL_REACH = 120

/** A level is in capitals, or marked off as a label, so that "0 errors" and "error.ts" are not one. */
const LEVELS: [Tone, RegExp][] = [
  [
    'error',
    /\b(?:ERROR|ERR|FATAL|CRITICAL|PANIC|FAIL(?:ED)?)\b|(?:[Ee]rror|[Ff]atal|Exception|panic)(?: ?\[?[A-Z]+\d+\]?)?[:\]]|level"?[=:]"?(?:error|fatal)/,
  ],
  ['warning', /\bWARN(?:ING)?\b|[Ww]arn(?:ing)?(?: [A-Z]+\d+)?[:\]]|level"?[=:]"?warn/],
  ['quiet', /\b(?:DEBUG|TRACE|VERBOSE)\b|\[(?:debug|trace)\]|level"?[=:]"?(?:debug|trace)/],
]

export function withoutEscapes(line: string): string {
  return line.replace(ESCAPES, '')
}

export function splitLines(text: string, kind: Format['kind']): string[] {
  const ended = text.replace(/\r?\n$/, '')
  if (kind !== 'log') return ended.split(/\r\n|\r|\n/)
  return ended.split('\n').map((line) => {
    // A progress bar redraws its line after a carriage return. A terminal would show the last state.
    const last = line.split('\r').findLast((state) => withoutEscapes(state)) ?? ''
    return last.replace(ESCAPES, (escape) => (escape.endsWith('m') ? escape : ''))
  })
}

function toneInDiff(lines: string[], index: number): Tone | undefined {
  const line = lines[index] ?? ''
  const namesFiles = (at: number): boolean =>
    Boolean(lines[at]?.startsWith('--- ') && lines[at + 1]?.startsWith('+++ '))
  if (line.startsWith('diff ')) return 'heading'
  if (namesFiles(index) || namesFiles(index - 1) || /^(?:index |\\ |---$|-- $)/.test(line)) return 'quiet'
  if (line.startsWith('@@')) return 'hunk'
  if (line.startsWith('+')) return 'added'
  return line.startsWith('-') ? 'removed' : undefined
}

/** What a whole line means: its level in a log, or its part in a diff. */
export function toneOf(lines: string[], index: number, kind: Format['kind']): Tone | undefined {
  if (kind === 'diff') return toneInDiff(lines, index)
  if (kind !== 'log') return undefined
  const start = withoutEscapes(lines[index] ?? '').slice(0, LEVEL_REACH)
  return LEVELS.find(([, pattern]) => pattern.test(start))?.[0]
}
