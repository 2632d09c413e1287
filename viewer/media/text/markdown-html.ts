import { Marked, Renderer, type Token, type Tokens } from 'marked'
import { lineBreaksIn, type Span, spanLabel } from '../../annotate/picking/lines/spans.ts'
import { GITHUB_MARKS } from './github-marks.ts'

/** The line after the opening must look like a setting, or a document that starts with a rule would match. */
const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=[\w"'#[][^\n]*[:=\]]|#[^\n]*\n[\w-]+ ?[:=])([^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/

const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)

function codeHtml(code: string, label: string): string {
  return `<pre data-language="${escapeHtml(label)}"><code>${escapeHtml(code)}</code></pre>\n`
}

const spanOf = (source: string, from: number): Span => ({ from, to: from + lineBreaksIn(source.trimEnd()) })

/** Tells the first element which lines of the file it came from. */
const withLines = (html: string, span?: Span): string =>
  span ? html.replace(/^\s*<[a-z][\w-]*/i, `$& data-lines="${spanLabel(span)}"`) : html

const itemSpans = new WeakMap<Token, Span>()

const marked = new Marked({
  extensions: GITHUB_MARKS,
  renderer: {
    code: ({ text, lang = '' }) => codeHtml(text, lang.split(/[\s,{:]/)[0] ?? ''),
    listitem(item): string {
      return withLines(Renderer.prototype.listitem.call(this, item), itemSpans.get(item))
    },
  },
})

function blockHtml(block: Token, from: number): string {
  let line = from
  for (const item of block.type === 'list' ? (block as Tokens.List).items : []) {
    itemSpans.set(item, spanOf(item.raw, line))
    line += lineBreaksIn(item.raw)
  }
  const html = withLines(marked.parser([block]), spanOf(block.raw, from))
  if (block.type !== 'table') return html
  // The heading's row includes the rule below it.
  return html.replace(/<tr>(?=\n)/g, (row) =>
    withLines(row, { from: line, to: (line += line === from ? 2 : 1) - 1 }),
  )
}

export const diagramHtml = (source: string): string =>
  withLines(codeHtml(source, 'mermaid'), spanOf(source, 1))

/** Not safe to show: Markdown may hold any HTML. */
export function markdownToHtml(markdown: string): string {
  const text = markdown.replace(/\r\n?/g, '\n')
  const [matter = '', fence, settings] = FRONT_MATTER.exec(text) ?? []
  let html = settings
    ? withLines(codeHtml(settings, fence === '+++' ? 'toml' : 'yaml'), spanOf(matter, 1))
    : ''
  let [offset, line] = [matter.length, 1 + lineBreaksIn(matter)]
  for (const block of marked.lexer(text.slice(matter.length))) {
    // Searched for, since the lexer drops some text, such as a link that is defined twice.
    const start = Math.max(offset, text.indexOf(block.raw, offset))
    line += lineBreaksIn(text.slice(offset, start))
    html += blockHtml(block, line)
    line += lineBreaksIn(block.raw)
    offset = start + block.raw.length
  }
  return html
}
