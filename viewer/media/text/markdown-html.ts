import { Marked } from 'marked'

/** The line after the opening must look like a setting, or a document that starts with a rule would match. */
const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=[\w"'#[][^\n]*[:=\]]|#[^\n]*\n[\w-]+ ?[:=])([^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/

const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)

export function codeHtml(code: string, label: string): string {
  return `<pre data-language="${escapeHtml(label)}"><code>${escapeHtml(code)}</code></pre>\n`
}

const marked = new Marked({
  renderer: { code: ({ text, lang = '' }) => codeHtml(text, lang.split(/[\s,{:]/)[0] ?? '') },
})

/** Not safe to show: Markdown may hold any HTML. */
export function markdownToHtml(markdown: string): string {
  const text = markdown.replace(/\r\n?/g, '\n')
  const [matter = '', fence, settings] = FRONT_MATTER.exec(text) ?? []
  const opening = settings ? codeHtml(settings, fence === '+++' ? 'toml' : 'yaml') : ''
  return opening + marked.parse(text.slice(matter.length), { async: false })
}
