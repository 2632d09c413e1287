// A model's words, made fit to publish under the user's name.
import { homedir, tmpdir } from 'node:os'
import { plainText } from '../../config/plain-text.ts'
import { codeBlock, codeSpan, literal, paragraphs } from '../../devlog/markdown/escape.ts'
import { createNameRemover } from '../../sessions/atif/user-names.ts'
import { WITHHELD } from '../../sessions/redact/marker.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import { redactorFor } from '../redaction.ts'
import type { Review } from '../review.ts'
import { withoutMarkers } from './markers.ts'

/** GitHub takes 65,536 characters. Bytes are never fewer, however it counts. */
export const BODY_BYTES = 65_000

const FENCED = /^[ \t]*(`{3,}|~{3,})([^`\n]*)\n([^]*?)(?:\n[ \t]*\1[`~]*[ \t]*$|(?![^]))/gm
const SPAN = /(?<!`)`([^`\n]+)`(?!`)/

export interface Writer {
  /** Keeps lists, headings, bold and code. Nothing else is markup. */
  prose: (text: string, bytes: number) => string
  code: (text: string, file: string, bytes: number) => string
  span: (text: string) => string
}

/** A mention tells a person, and a slash at the start of a line commands a bot. */
function unaddressed(text: string): string {
  return text.replace(/@(?=\S)/g, '@\u200b').replace(/^([ \t]*)\//gm, '$1\u200b/')
}

function inlineMarkdown(text: string): string {
  const pieces = text.split(SPAN).map(unaddressed)
  return pieces
    .map((piece, index) => (index % 2 ? codeSpan(piece) : literal(piece).replaceAll('\\*\\*', '**')))
    .join('')
    .replace(/^\n+/, '')
    .trimEnd()
}

/** Each fence is written anew, so that it closes where it should. */
function markdown(text: string): string {
  const parts: string[] = []
  let copied = 0
  for (const { 0: whole, 2: language = '', 3: code = '', index } of text.matchAll(FENCED)) {
    // GitHub would offer to commit a "suggestion".
    parts.push(
      inlineMarkdown(text.slice(copied, index)),
      codeBlock(code, language.replace(/suggestion/i, '')),
    )
    copied = index + whole.length
  }
  return paragraphs([...parts, inlineMarkdown(text.slice(copied))])
}

/** The text is cut before it is marked up, so that no cut leaves a fence open. */
function within(bytes: number, text: string, markUp: (text: string) => string): string {
  for (let length = bytes; ; length = Math.floor(length * 0.8)) {
    const marked = markUp((text.length > length ? `${text.slice(0, length)}…` : text).toWellFormed())
    if (Buffer.byteLength(marked) <= bytes || length === 0) return marked
  }
}

export function writerFor({ workspace, folder }: Pick<Review, 'workspace' | 'folder'>): Writer {
  const withoutNames = createNameRemover(new Set(), homedir())
  const redact = redactorFor(workspace)
  const standIns: [path: string, standIn: string][] = [
    [workspace.folder, '.'],
    [workspace.root, '.'],
    [folder, '…'],
    [homedir(), '~'],
    ...(tmpdir() === '/tmp' ? [] : [[tmpdir(), '/tmp'] satisfies [string, string]]),
  ]
  const patterns = standIns
    .filter(([path]) => path.length > 1)
    .toSorted(([a], [b]) => b.length - a.length)
    .map(([path, standIn]): [RegExp, string] => [
      new RegExp(`(?<![\\w.])${path.replace(/[^\w/]/g, '\\$&')}(?![\\w-])`, 'g'),
      standIn,
    ])
  const cleaned = (text: string, file?: string): string => {
    const relative = patterns.reduce(
      (rest, [path, standIn]) => rest.replace(path, standIn),
      redact(text, file),
    )
    return withoutMarkers(plainText(withoutNames(relative)))
  }
  return {
    prose: (text, bytes) => within(bytes, cleaned(text), markdown),
    code: (text, file, bytes) =>
      within(bytes, isSecretFile(file) ? WITHHELD : cleaned(text, file), codeBlock),
    span: (text) => within(2000, unaddressed(cleaned(text)), codeSpan),
  }
}
