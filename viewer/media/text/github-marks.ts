// Footnotes and alerts, which agents write as GitHub takes them. A footnote stays where it is, so that it keeps its lines.
import type { Lexer, TokenizerAndRendererExtension } from 'marked'

/** It goes into the HTML as it is. */
const LABEL = String.raw`\[\^([^\s[\]<>&]{1,200})\]`
const FOOTNOTE = new RegExp(String.raw`^ {0,3}${LABEL}:(.*(?:\n(?:[ \t]+|\n {4}[ \t]*|\n\t+)\S.*)*)`)
const REFERENCE = new RegExp(`^${LABEL}`)
const ALERT = /^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\][ \t]*(?:\n|$)/i

/** Of each document. Without a footnote, `[^a-z]` is only text. */
const labels = new WeakMap<Lexer, Set<string>>()

export const GITHUB_MARKS: TokenizerAndRendererExtension[] = [
  {
    name: 'footnote',
    level: 'block',
    tokenizer(source) {
      const [raw, label = '', text = ''] = FOOTNOTE.exec(source) ?? []
      if (!raw) return undefined
      labels.set(this.lexer, (labels.get(this.lexer) ?? new Set<string>()).add(label.toLowerCase()))
      return { type: 'footnote', raw, label, tokens: this.lexer.inline(text.trim()) }
    },
    renderer({ label, tokens = [] }) {
      return `<p><small><sup>${label}</sup> ${this.parser.parseInline(tokens).replaceAll('\n\n', '<br>\n')}</small></p>\n`
    },
  },
  {
    name: 'reference',
    level: 'inline',
    tokenizer(source) {
      const [raw = '', label = ''] = REFERENCE.exec(source) ?? []
      return labels.get(this.lexer)?.has(label.toLowerCase()) ? { type: 'reference', raw, label } : undefined
    },
    renderer: ({ label }) => `<sup>${label}</sup>`,
  },
  {
    name: 'alert',
    level: 'inline',
    tokenizer(source, earlier) {
      const [raw, kind] = (earlier.length === 0 && ALERT.exec(source)) || []
      return raw ? { type: 'alert', raw, kind: kind?.toUpperCase() } : undefined
    },
    renderer: ({ kind }) => `<strong>${kind}</strong><br>`,
  },
]
