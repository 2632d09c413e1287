// Atlassian Document Format, the rich text of Jira's API version 3. A node of an unknown type gives its content.
import { at, listAt, numberAt, textAt } from './json.ts'
import { codeBlock, codeSpan, emphasised, escaped, link, listItem, quoted, table } from './markdown.ts'

const MAX_DEPTH = 40
const EMPHASIS = new Map([
  ['strong', '**'],
  ['em', '*'],
  ['strike', '~~'],
])

const attribute = (node: unknown, ...names: string[]): string => textAt(at(node, 'attrs'), ...names) ?? ''
const numberOf = (node: unknown, name: string): number => Math.trunc(numberAt(node, 'attrs', name))
const typeOf = (node: unknown): string => textAt(node, 'type') ?? ''

function rawText(node: unknown): string {
  const text = at(node, 'text')
  return typeof text === 'string' ? text : ''
}

function markedText(node: unknown): string {
  const marks = listAt(node, 'marks')
  const marked = (type: string): unknown => marks.find((mark) => typeOf(mark) === type)
  let markdown = marked('code') ? codeSpan(rawText(node)) : escaped(rawText(node))
  for (const [type, sign] of EMPHASIS) if (marked(type)) markdown = emphasised(markdown, sign)
  return link(markdown, attribute(marked('link'), 'href'))
}

function convert(node: unknown, depth: number): string {
  const children = depth < MAX_DEPTH ? listAt(node, 'content') : []
  const parts = (): string[] => children.map((child) => convert(child, depth + 1))
  const blocks = (): string => parts().filter(Boolean).join('\n\n')
  switch (typeOf(node)) {
    case 'text':
      return markedText(node)
    case 'hardBreak':
      return '\n'
    case 'paragraph':
    case 'caption':
      return parts().join('')
    case 'heading':
      return `${'#'.repeat(Math.min(Math.max(numberOf(node, 'level') || 1, 1), 6))} ${parts().join('')}`
    case 'bulletList':
    case 'decisionList':
      return parts()
        .map((item) => listItem('- ', item))
        .join('\n')
    case 'orderedList':
      return parts()
        .map((item, position) => listItem(`${(numberOf(node, 'order') || 1) + position}. `, item))
        .join('\n')
    case 'listItem':
      return parts().join('\n')
    case 'decisionItem':
      return parts().join('')
    // A nested task list is a sibling of the item that it belongs to.
    case 'taskList':
      return parts()
        .map((item, position) => (typeOf(children[position]) === 'taskList' ? listItem('  ', item) : item))
        .join('\n')
    case 'taskItem':
    case 'blockTaskItem':
      return listItem(attribute(node, 'state') === 'DONE' ? '- [x] ' : '- [ ] ', parts().join(''), 2)
    case 'codeBlock':
      return codeBlock(children.map(rawText).join(''), attribute(node, 'language'))
    case 'blockquote':
    case 'panel':
      return quoted(blocks())
    case 'expand':
    case 'nestedExpand':
      return `${emphasised(escaped(attribute(node, 'title')), '**')}\n\n${blocks()}`.trim()
    case 'rule':
      return '---'
    case 'table':
      return table(children.map((row) => listAt(row, 'content').map((cell) => convert(cell, depth + 2))))
    case 'mention':
    case 'emoji':
      return escaped(attribute(node, 'text', 'shortName'))
    case 'status':
      return codeSpan(attribute(node, 'text'))
    case 'date':
      return (new Date(numberOf(node, 'timestamp')).toJSON() as string | null)?.slice(0, 10) ?? ''
    case 'inlineCard':
    case 'blockCard':
    case 'embedCard':
      return link(escaped(attribute(node, 'url')), attribute(node, 'url'))
    case 'media':
    case 'mediaInline':
      return link(escaped(`[${attribute(node, 'alt') || 'attachment'}]`), attribute(node, 'url'))
    default:
      return blocks()
  }
}

export function markdownFromAdf(document: unknown): string {
  return convert(document, 0)
}
