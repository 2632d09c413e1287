// An entry's sections are Markdown. They are parsed and written anew, so that their lists, emphasis, code and web links
// stay, while HTML stays text, nothing is loaded from elsewhere, and nothing reaches into the document around them.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked'
import { unlessIntricate } from '../../../schemas/markdown-limits.ts'
import { plainText } from '../../config/plain-text.ts'
import { codeBlock, codeSpan, literal, paragraphs, table, webLink, withoutBlockStarts } from './escape.ts'

function span(token: MarkedToken, inTable: boolean): string {
  const inner = (): string =>
    'tokens' in token && token.tokens ? spans(token.tokens, inTable) : literal(token.raw)
  switch (token.type) {
    case 'strong':
      return `**${inner()}**`
    case 'em':
      return `*${inner()}*`
    case 'del':
      return `~~${inner()}~~`
    case 'codespan':
      return codeSpan(token.text, inTable)
    case 'link':
    case 'image':
      return webLink(inner() || literal(token.href), token.href) ?? literal(token.raw)
    case 'escape':
      return literal(token.text)
    case 'br':
      return '\n'
    default:
      return inner()
  }
}

function spans(tokens: readonly Token[], inTable = false): string {
  return tokens
    .map((token) => span(token as MarkedToken, inTable))
    .map((text, position, all) =>
      // Just before a link, it would make a picture of it.
      all[position + 1]?.startsWith('[') ? text.replace(/!$/, '\\!') : text,
    )
    .join('')
}

/** A line's end is kept, as it is on the page. */
function lines(markdown: string): string {
  return withoutBlockStarts(markdown.trim()).replace(/(?<! ) *\n/g, '  \n')
}

function list({ items, ordered, start }: Tokens.List): string {
  return items
    .map((item, position) => {
      const marker = ordered ? `${(start || 1) + position}. ` : '- '
      const box = item.task ? `[${item.checked ? 'x' : ' '}] ` : ''
      return marker + box + blocks(item.tokens).replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)
    })
    .join('\n')
}

function block(token: MarkedToken): string {
  const cells = (row: readonly Tokens.TableCell[]): string[] => row.map(({ tokens }) => spans(tokens, true))
  switch (token.type) {
    case 'space':
    case 'checkbox':
      return ''
    case 'paragraph':
    case 'text':
      return lines(token.tokens ? spans(token.tokens) : literal(token.raw))
    case 'heading':
      return token.text && `**${spans(token.tokens).replaceAll('\n', ' ')}**`
    case 'code':
      return codeBlock(token.text, token.lang)
    case 'list':
      return list(token)
    case 'blockquote':
      return blocks(token.tokens).replace(/^/gm, '> ')
    case 'table':
      return table(cells(token.header), token.rows.map(cells))
    default:
      return lines(literal(token.raw))
  }
}

function blocks(tokens: readonly Token[]): string {
  return paragraphs(tokens.map((token) => block(token as MarkedToken)))
}

export function prose(text: string): string {
  const source = plainText(text).replace(/[\u2028\u2029]/g, '\n')
  return unlessIntricate(source, () => blocks(Lexer.lex(source, { gfm: true }))) ?? lines(literal(source))
}
