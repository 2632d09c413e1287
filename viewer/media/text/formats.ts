import { grammarNamed } from './grammars.ts'

/** `grammar` is for a file that is shown as source. */
export interface Format {
  kind: 'markdown' | 'mermaid' | 'table' | 'diff' | 'log' | 'source'
  grammar?: string
}

const KINDS: [Format['kind'], RegExp][] = [
  ['markdown', /\.(?:md|markdown)$/i],
  ['mermaid', /\.(?:mmd|mermaid)$/i],
  ['table', /\.(?:csv|tsv)$/i],
  ['diff', /\.(?:diff|patch)$/i],
  ['log', /\.(?:log|out|err|ansi)(?:\.\d+)?$/i],
]

export function formatOf(name: string, text: string): Format {
  const grammar = grammarNamed(name) ?? grammarNamed(name.split('.').at(-1) ?? '')
  const named = KINDS.find(([, pattern]) => pattern.test(name))?.[0]
  if (named || grammar) return { kind: named ?? 'source', grammar }
  // A command's output is often saved as .txt, or with no extension.
  if (text.startsWith('diff --git ')) return { kind: 'diff' }
  return { kind: text.includes('\u001b[') ? 'log' : 'source' }
}
