// Writing Markdown in which a tracker's plain text stays plain.
import { fenceFor } from '../../config/code-fence.ts'

export function escaped(text: string): string {
  return text
    .replace(/[\\`*[\]<~|]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/^( *)([#>+=-])/gm, '$1\\$2')
    .replace(/^( *\d+)([.)])(?= )/gm, '$1\\$2')
}

export function codeSpan(code: string): string {
  const [ticks, space] = [fenceFor(code, 1), code.includes('`') ? ' ' : '']
  return `${ticks}${space}${code}${space}${ticks}`
}

export function codeBlock(code: string, language = ''): string {
  const fence = fenceFor(code, 3)
  return `${fence}${/^[\w+#-]+$/.test(language) ? language : ''}\n${code}\n${fence}`
}

/** Emphasis may not begin or end with a space. */
export function emphasised(markdown: string, mark: string): string {
  const words = markdown.trim()
  return words ? markdown.replace(words, () => `${mark}${words}${mark}`) : markdown
}

/** Only the label, unless the address is one that the page would open. */
export function link(label: string, address: string): string {
  if (!/^(?:https?:\/\/|mailto:)/i.test(address)) return label
  return `[${label}](<${address.replace(/[\s<>\\|]/g, encodeURIComponent)}>)`
}

export function quoted(markdown: string): string {
  return markdown.replace(/^/gm, '> ')
}

export function listItem(marker: string, markdown: string, indent: number = marker.length): string {
  return marker + markdown.replace(/\n(?=.)/g, `\n${' '.repeat(indent)}`)
}

/** The first row is the heading, since Markdown has no table without one. */
export function table([heading = [], ...body]: readonly string[][]): string {
  const width = body.reduce((most, { length }) => Math.max(most, length), heading.length)
  const top = Array.from({ length: width }, (_, column) => heading[column] ?? '')
  const cell = (markdown: string): string => markdown.replace(/\n+/g, '<br>').replace(/(?<!\\)\|/g, '\\|')
  return [top, top.map(() => '---'), ...body].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n')
}
