import type { ThemedToken } from 'shiki/core'
import { createSignal, getOwner, runWithOwner } from 'solid-js'
import { BLOCK_LINES, blocksOf, type Colouring, createColouring } from '../../media/text/colouring.tsx'
import { formatOf } from '../../media/text/formats.ts'

/** The grammar starts afresh this often, so that a change far down a file is coloured as soon as any other. */
const SECTION_BLOCKS = 10

/** A line's colours, by its number. Asking starts the work, and the answer follows. */
export type LineColours = (number: number) => ThemedToken[] | undefined

export function createLineColours(name: string, lines: string[]): LineColours {
  const format = { kind: 'source', grammar: formatOf(name.split('/').at(-1) ?? '', '').grammar } as const
  const owner = getOwner()
  const sections: (Colouring | undefined)[] = []
  const blocks: (() => ThemedToken[][] | undefined)[] = []

  function colour(block: number): () => ThemedToken[][] | undefined {
    const [tokens, setTokens] = createSignal<ThemedToken[][]>()
    const [section, length] = [Math.floor(block / SECTION_BLOCKS), SECTION_BLOCKS * BLOCK_LINES]
    sections[section] ??= runWithOwner(owner, () =>
      createColouring(blocksOf(lines.slice(section * length, (section + 1) * length)), format),
    )
    // Without its colours the text is still there to read.
    sections[section]?.(block % SECTION_BLOCKS).then(setTokens, console.warn)
    return tokens
  }

  return (number) => {
    const block = Math.floor((number - 1) / BLOCK_LINES)
    return (blocks[block] ??= colour(block))()?.[(number - 1) % BLOCK_LINES]
  }
}
