import type { ThemedToken } from 'shiki/core'
import type { JSX } from 'solid-js'
import { lifetime } from '../lifetime.ts'
import { createQueue } from '../queue.ts'
import type { Format } from './formats.ts'
import type { Highlight } from './highlighter.ts'

export const BLOCK_LINES = 100
const HIGHLIGHTED_BLOCKS = 50
export const LONGEST_LINE = 5000
const [ITALIC, BOLD] = [1, 2]

export type Tokens = ThemedToken[][]
export type Colouring = (block: number) => Promise<Tokens | undefined>

/** Colours blocks on demand. A grammar has to read every block before the one that is asked for. */
export function createColouring(blocks: string[][], { kind, grammar }: Format): Colouring {
  const alive = lifetime()
  const inTurn = createQueue()
  const done: Tokens[] = []
  let highlight: Highlight | undefined
  return async (block) => {
    const lines = blocks[block] ?? []
    if (kind === 'log' && lines.some((line) => line.includes('\u001b')))
      return (await import('./highlighter.ts')).ansiTokens(lines)
    if (!grammar || block >= HIGHLIGHTED_BLOCKS) return undefined
    return inTurn(async () => {
      highlight ??= await (await import('./highlighter.ts')).startHighlighting(grammar)
      while (done.length <= block && !alive.aborted) done.push(await highlight(blocks[done.length] ?? []))
      return done[block]
    })
  }
}

export function renderToken({ content, color, bgColor, fontStyle = 0 }: ThemedToken): JSX.Element {
  // Left to inherit, so that a line's level still colours it.
  const own = color === 'var(--code-foreground)' ? undefined : color
  if (!own && !bgColor && fontStyle <= 0) return content
  const style = {
    // The palette is made for text, so as a background it needs the page's own colour on top.
    color: bgColor?.startsWith('var(') ? 'var(--code-background)' : own,
    background: bgColor,
    'font-style': fontStyle & ITALIC ? 'italic' : undefined,
    'font-weight': fontStyle & BOLD ? 600 : undefined,
  }
  return <span style={style}>{content}</span>
}

export function blocksOf(lines: string[]): string[][] {
  return Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, block) =>
    lines.slice(block * BLOCK_LINES, (block + 1) * BLOCK_LINES).map((line) => line.slice(0, LONGEST_LINE)),
  )
}
