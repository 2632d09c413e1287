// Jira's wiki markup, the rich text of its API version 2 and of Jira Data Center.
import { LIMITS } from '../../../schemas/limits.ts'
import { codeBlock, codeSpan, emphasised, escaped, link, quoted, table } from './markdown.ts'

const ENCLOSED = /(?<!\{)\{(code|noformat|quote|panel)(?::([^}\n]{0,200}))?\}([^]*?)\{\1\}/g
const INLINE = new RegExp(
  [
    String.raw`\{\{(?<code>.{1,500}?)\}\}`,
    String.raw`\[(?:(?<label>[^[\]|]{1,500})\|)?(?<target>(?:https?://|mailto:|~|\^)[^[\]|]{1,2000})(?:\|[\w-]{1,20})?\]`,
    String.raw`(?<bare>https?://[^\s|<>]*[^\s|<>.,;:!?)*_])`,
    String.raw`!(?<picture>[^\s!|][^!|]{0,200}\.\w{3,4})(?:\|[^!]{0,200})?!`,
    String.raw`(?<![\p{L}\p{N}])(?<sign>[*_-])(?<words>[^\s*_-]|[^\s-].{0,500}?[^\s-])\k<sign>(?![\p{L}\p{N}])`,
    String.raw`\\(?<literal>[^\p{L}\p{N}\s])`,
    String.raw`\{color(?::[#\w]{1,20})?\}`,
  ].join('|'),
  'gu',
)
const EMPHASIS: Record<string, string> = { '*': '**', _: '*', '-': '~~' }
const CELL = /(?:\[[^[\]]*\]|\\.|[^|])+/g

/** `convert` is for each match, and `between` for the text around them. */
function piecesOf(
  text: string,
  pattern: RegExp,
  convert: (match: RegExpExecArray) => string,
  between: (text: string) => string,
): string[] {
  let end = 0
  const pieces = [...text.matchAll(pattern)].flatMap((match) => {
    const before = text.slice(end, match.index)
    end = match.index + match[0].length
    return [between(before), convert(match)]
  })
  return [...pieces, between(text.slice(end))]
}

function span({ groups = {} }: RegExpExecArray): string {
  const { code, label, target, bare, picture, sign = '', words, literal = '' } = groups
  const address = target ?? bare
  if (code) return codeSpan(code)
  if (address) return link(escaped(label ?? address.replace(/^~/, '@').replace(/^\^/, '')), address)
  if (picture) return link(escaped(`[${picture}]`), picture)
  if (words) return emphasised(inline(words), EMPHASIS[sign] ?? '')
  return literal === '\\' ? '\n' : escaped(literal)
}

function inline(text: string): string {
  return piecesOf(text, INLINE, span, escaped).join('')
}

function line(text: string): string {
  const [, mark = '', rest = text] = /^(h[1-6]\.|bq\.|[*#]{1,10}|-) +(.*)/.exec(text) ?? []
  if (/^-{4,}$/.test(text)) return '\n---\n'
  if (mark.startsWith('h')) return `\n${'#'.repeat(Number(mark[1]))} ${inline(rest)}\n`
  if (mark === 'bq.') return `${quoted(inline(rest))}\n`
  if (!mark) return inline(rest)
  const markers = Array.from(mark, (sign) => (sign === '#' ? '1. ' : '- '))
  return `${' '.repeat(markers.slice(0, -1).join('').length)}${markers.at(-1)}${inline(rest)}`
}

function prose(text: string): string {
  const rows = ([lines]: RegExpExecArray): string =>
    table(lines.split('\n').map((row) => (row.match(CELL) ?? []).map((cell) => inline(cell.trim()))))
  const trimmed = text.replace(/^[ \t]+|(?<![ \t])[ \t]+$/gm, '')
  return piecesOf(trimmed, /^\|.*(?:\n\|.*)*/gm, rows, (lines) => lines.split('\n').map(line).join('\n'))
    .join('\n\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
}

function enclosed([, name, options = '', content = '']: RegExpExecArray): string {
  if (name === 'quote' || name === 'panel') return quoted(markdownFromWiki(content))
  return codeBlock(content.replace(/^\n|\n$/g, ''), options.split('|')[0]?.replace('language=', ''))
}

export function markdownFromWiki(markup: string): string {
  const text = markup.slice(0, LIMITS.textLength + 1).replace(/\r\n?/g, '\n')
  return piecesOf(text, ENCLOSED, enclosed, prose).filter(Boolean).join('\n\n')
}
