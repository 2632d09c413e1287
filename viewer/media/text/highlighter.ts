import {
  createCssVariablesTheme,
  createHighlighterCoreSync,
  type GrammarState,
  type ThemedToken,
} from 'shiki/core'
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript'
import { GRAMMARS } from './grammars.ts'

/** A longer line is minified, and could keep a grammar busy for seconds. It stays plain. */
const LONGEST_LINE = 500
/** The first line also compiles the grammar, which on a busy machine outlasts the default and leaves it plain. */
const SLOWEST_LINE_MS = 5000
const LINES_AT_ONCE = 10
/** Deep nesting slows a grammar without bound. Once it has held the page up for so long in all, the rest stays plain. */
const HOLD_UP = { fromMs: 250, inAllMs: 3000 }
const BUSY_MS = 12

const theme = 'page'

const shiki = createHighlighterCoreSync({
  // Its colours are variables, so one pass serves both dark and light.
  themes: [createCssVariablesTheme({ name: theme, variablePrefix: '--code-' })],
  langs: [],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
})

export type Highlight = (lines: string[]) => Promise<ThemedToken[][]>

const breathe = (): Promise<void> => new Promise((resolve) => setTimeout(resolve))

const asPlain = (content: string): ThemedToken[] => [{ content, offset: 0 }]

export function ansiTokens(lines: string[]): ThemedToken[][] {
  return shiki.codeToTokensBase(lines.join('\n'), { lang: 'ansi', theme })
}

/** Gives a function to call with each run of a file's lines in order. It lets the page work in between. */
export async function startHighlighting(grammar: string): Promise<Highlight> {
  await shiki.loadLanguage((await GRAMMARS[grammar]?.load())?.default ?? [])
  let grammarState: GrammarState | undefined
  let heldUpMs = 0
  return async (lines) => {
    const highlighted: ThemedToken[][] = []
    for (let restedAt = -Infinity; highlighted.length < lines.length;) {
      if (performance.now() - restedAt > BUSY_MS) {
        await breathe()
        restedAt = performance.now()
      }
      const some = lines.slice(highlighted.length, highlighted.length + (heldUpMs > 0 ? 1 : LINES_AT_ONCE))
      if (heldUpMs > HOLD_UP.inAllMs) return [...highlighted, ...lines.slice(highlighted.length).map(asPlain)]
      const start = performance.now()
      const tokens = shiki.codeToTokensBase(some.join('\n'), {
        lang: grammar,
        theme,
        grammarState,
        tokenizeMaxLineLength: LONGEST_LINE,
        tokenizeTimeLimit: SLOWEST_LINE_MS,
      })
      const took = performance.now() - start
      // The first lines also compile the grammar.
      if (grammarState && took > HOLD_UP.fromMs) heldUpMs += took
      grammarState = shiki.getLastGrammarState(tokens)
      highlighted.push(...tokens)
    }
    return highlighted
  }
}
