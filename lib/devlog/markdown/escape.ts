// Somebody's words inside our Markdown. Entities are used where not every renderer knows the backslash.
import { fenceFor } from '../../config/code-fence.ts'
import { oneLine, plainText } from '../../config/plain-text.ts'

/** Liquid, Hugo and MDX read braces before Markdown does, and kramdown sets attributes by them. */
const ENTITIES: Record<string, string> = {
  '<': '&lt;',
  '&': '&amp;',
  '{': '&#123;',
  '|': '&#124;',
  '~': '&#126;',
}
const SPECIAL = /[\\`*[\]<{|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu
const TEMPLATE_TAG = /\{[{%#]/

/** Reads as it was written, within a line. */
export function literal(text: string): string {
  return plainText(text).replace(SPECIAL, (character) => ENTITIES[character] ?? `\\${character}`)
}

/** Keeps text at the start of a line from beginning a heading, a list, a quote or a rule. */
export function withoutBlockStarts(markdown: string): string {
  return markdown
    .replace(/^[ \t]+/gm, '')
    .replace(/^[#+>-]/gm, '\\$&')
    .replace(/^[=:]/gm, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/^(\d+)([.)])(?=\s|$)/gm, '$1\\$2')
}

/** A title or a name. */
export function line(text: string, length = 200): string {
  return withoutBlockStarts(literal(oneLine(text, length))).replace(/ (#+)$/, ' \\$1')
}

function inHtml(code: string): string {
  return plainText(code).replace(/[^\p{L}\p{N} .,]/gu, (character) => `&#${character.codePointAt(0)};`)
}

export function codeSpan(code: string, inTable = false): string {
  // Backticks hide nothing from a template engine, nor a bar from a table.
  if (TEMPLATE_TAG.test(code) || (inTable && code.includes('|'))) return `<code>${inHtml(code)}</code>`
  const [fence, padding] = [fenceFor(code, 1), code.includes('`') ? ' ' : '']
  return fence + padding + plainText(code).replaceAll('\n', ' ') + padding + fence
}

export function codeBlock(code: string, language = ''): string {
  if (TEMPLATE_TAG.test(code)) return `<pre><code>${inHtml(code)}</code></pre>`
  const fence = fenceFor(code, 3)
  return `${fence}${/^[\w+-]*/.exec(language)?.[0]}\n${plainText(code)}\n${fence}`
}

/** `label` is Markdown already. Undefined unless the address is on the web or for mail. */
export function webLink(label: string, address: string): string | undefined {
  if (!/^(?:https?:\/\/|mailto:)/i.test(address) || !URL.canParse(address)) return undefined
  const escaped = new URL(address).href.replace(
    /[\s()<>{}|`\\"]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  )
  return `[${label}](${escaped})`
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n')
}

export function paragraphs(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}
