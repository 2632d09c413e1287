// What a bot has said about particular lines. No model takes part: places and code come from GitHub and git.
import { plainText } from '../../config/plain-text.ts'
import { tryGit } from '../../project/git.ts'
import { redactText } from '../../sessions/redact/text.ts'
import { isTrivial, parseQuote } from '../scope/quote.ts'
import { readSource } from '../scope/tree.ts'
import type { InlineRemark, Remark } from './conversation.ts'
import { comparableLines, hunksIn, startsOf } from './hunks.ts'

const LONGEST_TEXT = 6000
const MOST_QUOTED_LINES = 60
const MOST_PLACES = 200

/** None of these shows on the page, so the person who trusts the bot has not seen them. */
const HIDDEN = [
  /[\p{Cf}\u{e0000}-\u{e0fff}]/gu,
  /<!--[^]*?(?:-->|$)/g,
  /^ {0,3}\[[^\]\n]+\]:[ \t]*(?:#|<>).*$/gm,
]
const RANGE = String.raw`L?(\d{1,7})(?: ?[-–] ?L?(\d{1,7}))?`
const WORD = /[\p{L}\p{N}_.@+/-]+/gu
const RANGE_AFTER_FILE = new RegExp(
  String.raw`^[\x60*]{0,3}(?::|#(?=L)|,? \(?(?:at |on |around )?lines? )${RANGE}`,
  'i',
)
/** Under a heading that names the file. */
const RANGE_ALONE = new RegExp(String.raw`^[\s>*-]{0,12}(?:\x60|lines? )${RANGE}\x60?\**:`, 'i')

export interface Point {
  comment: number
  file: string
  line: number
  /** As the bot saw it. Empty when that code cannot be had. */
  quote: string
  text: string
}

const isTelling = (code: string): boolean => !isTrivial(parseQuote(code))
const bare = (login: string): string => login.toLowerCase().replace(/\[bot\]$/, '')

/** A person can take the name of an app, but not its type. */
export function isByBot({ user }: Remark, name: string): boolean {
  return user?.type === 'Bot' && bare(user.login) === bare(name)
}

function visible(body: string): string {
  const shown = HIDDEN.reduce((rest, pattern) => rest.replace(pattern, ''), body)
  // Taking one comment out can join the halves of another.
  return plainText(redactText(shown.replaceAll('<!--', '< !--')))
}

export function bounded(text: string): string {
  const trimmed = text.trim()
  return trimmed.length > LONGEST_TEXT ? `${trimmed.slice(0, LONGEST_TEXT).toWellFormed()}…` : trimmed
}

/** A comment's hunk ends at its last line. On a whole file, the first line of code stands for it. */
export function inlinePoint(remark: InlineRemark, folder: string): Point {
  const { id: comment, path: file, original_line: last, original_start_line, side } = remark
  const text = bounded(visible(remark.body))
  if (remark.subject_type === 'file') {
    const lines = linesAt(folder, 'HEAD', file)
    const at = lines.findIndex(isTelling)
    return { comment, file, line: at + 1, quote: lines[at] ?? '', text }
  }
  const shown = side === 'LEFT' ? [] : (hunksIn(remark.diff_hunk).at(-1)?.lines ?? [])
  const quoted = tellingEnd(shown, last ? last - (original_start_line ?? last) + 1 : 1)
  const line = Math.max(1, (remark.line ?? last ?? 1) - quoted.length + 1)
  return { comment, file, line, quote: quoted.join('\n'), text }
}

/** A brace or a blank line can be found anywhere, so the code above it is taken too. */
function tellingEnd(lines: readonly string[], count: number): string[] {
  const telling = lines.findLastIndex(isTelling)
  return lines.slice(Math.max(0, Math.min(lines.length - count, telling))).slice(-MOST_QUOTED_LINES)
}

/** Where its code is in the workspace, which may be ahead of GitHub. Undefined when it is gone, or in doubt. */
export function lineNow({ file, line, quote }: Point, folder: string): number | undefined {
  const starts = startsOf(comparableLines(quote, file), comparableLines(readSource(folder, file) ?? '', file))
  const lines = starts.map((start) => start + 1)
  return lines.includes(line) ? line : lines.length === 1 ? lines[0] : undefined
}

function linesAt(folder: string, commit: string, file: string): string[] {
  return tryGit(folder, ['cat-file', 'blob', '--end-of-options', `${commit}:${file}`])?.split('\n') ?? []
}

/** One for each place that a review's body, or a comment on the whole, names. Its text runs to the next place. */
export function generalPoints(remark: Remark, folder: string, tracked: ReadonlySet<string>): Point[] {
  const points: Point[] = []
  let file: string | undefined
  let isOpen = false
  const begin = (range: RegExpExecArray, commit = remark.commit_id ?? 'HEAD'): void => {
    if (!file) return
    const line = Math.max(1, Number(range[1]))
    const end = Math.min(Math.max(line, Number(range[2] ?? line)), line + MOST_QUOTED_LINES - 1)
    const upToEnd = linesAt(folder, commit, file).slice(0, end)
    const quoted = upToEnd.length < line ? [] : tellingEnd(upToEnd, upToEnd.length - line + 1)
    const start = upToEnd.length - quoted.length + 1
    points.push({ comment: remark.id, file, line: start, quote: quoted.join('\n'), text: '' })
    isOpen = true
  }
  for (const text of visible(remark.body).split('\n')) {
    const before = points.length
    if (before === MOST_PLACES) break
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const [, commit, linked] = /\/blob\/([\da-f]{7,64})\/(.+)/.exec(word) ?? []
      if (!tracked.has(linked ?? word)) continue
      const range = RANGE_AFTER_FILE.exec(text.slice(index + word.length, index + word.length + 50))
      const isHeading = /^[\s>]*(?:#|\*\*|<)/.test(text)
      if (range || isHeading) [file, isOpen] = [linked ?? word, false]
      if (!range) continue
      begin(range, commit)
      break
    }
    const range = points.length === before && RANGE_ALONE.exec(text)
    if (range) begin(range)
    const current = points.at(-1)
    if (current && isOpen) current.text += `${text}\n`
  }
  // The only place may come after what is said of it.
  const whole = points.length === 1 ? visible(remark.body) : undefined
  return points.map((point) => ({
    ...point,
    text: bounded(whole && whole.length <= LONGEST_TEXT ? whole : point.text),
  }))
}
