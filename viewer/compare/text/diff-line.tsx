import type { ThemedToken } from 'shiki/core'
import type { JSX } from 'solid-js'
import { renderToken } from '../../media/text/colouring.tsx'
import { words as mediaWords } from '../../media/words.ts'
import type { Span } from './mark-words.ts'

const LONGEST_LINE = 5000

function tokensBetween(tokens: readonly ThemedToken[], start: number, end: number): JSX.Element[] {
  let reached = 0
  return tokens.map((token) => {
    const content = token.content.slice(Math.max(0, start - reached), Math.max(0, end - reached))
    reached += token.content.length
    return content ? renderToken({ ...token, content }) : undefined
  })
}

/** Changed words lose their colours, which would not be readable on the mark. */
export function renderLine(
  text: string,
  spans?: readonly Span[],
  tokens?: readonly ThemedToken[],
): JSX.Element {
  if (text.length > LONGEST_LINE)
    return text.slice(0, LONGEST_LINE) + mediaWords.moreCharacters(text.length - LONGEST_LINE)
  let end = 0
  return (spans ?? [{ text, changed: false }]).map((span) => {
    end += span.text.length
    if (span.changed) return <mark>{span.text}</mark>
    return tokens ? tokensBetween(tokens, end - span.text.length, end) : span.text
  })
}
