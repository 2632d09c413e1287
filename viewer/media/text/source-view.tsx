import type { ThemedToken } from 'shiki/core'
import { createEffect, createSignal, Index, type JSX, Show } from 'solid-js'
import { spanLabel } from '../../annotate/picking/lines/spans.ts'
import { lifetime } from '../lifetime.ts'
import { createQueue } from '../queue.ts'
import { watchInScroller } from '../scroller.ts'
import { words } from '../words.ts'
import type { Format } from './formats.ts'
import type { Highlight } from './highlighter.ts'
import { splitLines, toneOf, withoutEscapes } from './lines.ts'
import './source-view.css'

const BLOCK_LINES = 100
const HIGHLIGHTED_BLOCKS = 50
const LONGEST_LINE = 5000
const [ITALIC, BOLD] = [1, 2]

type Tokens = ThemedToken[][]
type Colouring = (block: number) => Promise<Tokens | undefined>

/** Colours blocks on demand. A grammar has to read every block before the one that is asked for. */
function createColouring(blocks: string[][], { kind, grammar }: Format): Colouring {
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

function renderToken({ content, color, bgColor, fontStyle = 0 }: ThemedToken): JSX.Element {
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

interface BlockProps {
  index: number
  /** As shown. */
  lines: string[]
  /** Every line of the file, uncut. */
  all: string[]
  format: Format
  colouring: Colouring
  pickable?: boolean
}

/** Far from the view it is a single text node, which is cheap and which the browser's search still finds. */
function Block(props: BlockProps): JSX.Element {
  const { lines, all, format } = props
  const first = props.index * BLOCK_LINES
  const [near, watch] = watchInScroller()
  const [tokens, setTokens] = createSignal<Tokens>()
  const plain = format.kind === 'log' ? lines.map(withoutEscapes) : lines
  const label = (from: number, to = from): string | undefined =>
    props.pickable ? spanLabel({ from: first + from, to: first + to }) : undefined

  function renderLine(text: string, offset: number): JSX.Element {
    const hidden = (all[first + offset]?.length ?? 0) - LONGEST_LINE
    return (
      <div
        class="source-line"
        data-line={first + offset + 1}
        data-lines={label(offset + 1)}
        data-tone={toneOf(all, first + offset, format.kind)}
      >
        {tokens()?.[offset]?.map(renderToken) ?? text}
        {hidden > 0 && <em>{words.moreCharacters(hidden)}</em>}
      </div>
    )
  }

  createEffect(() => {
    // Without its colours the text is still there to read.
    if (near() && !tokens()) props.colouring(props.index).then(setTokens, console.warn)
  })

  return (
    <div
      ref={watch}
      class="source-block"
      data-lines={label(1, lines.length)}
      style={{ '--lines': lines.length }}
    >
      <Show when={near() || first === 0} fallback={<div class="source-line">{`${plain.join('\n')}\n`}</div>}>
        {plain.map(renderLine)}
      </Show>
    </div>
  )
}

/** Lines of text, each with its number in `data-line`. Belongs inside a `Scroller`. Only a whole view is `pickable`. */
export function SourceView(props: { text: string; format: Format; pickable?: boolean }): JSX.Element {
  const { format } = props
  const all = splitLines(props.text, format.kind)
  const blocks = Array.from({ length: Math.ceil(all.length / BLOCK_LINES) }, (_, block) =>
    all.slice(block * BLOCK_LINES, (block + 1) * BLOCK_LINES).map((line) => line.slice(0, LONGEST_LINE)),
  )
  const colouring = createColouring(blocks, format)
  return (
    <div class="source" style={{ '--digits': Math.max(2, String(all.length).length) }}>
      <Index each={blocks}>
        {(lines, index) => (
          <Block
            index={index}
            lines={lines()}
            all={all}
            format={format}
            colouring={colouring}
            pickable={props.pickable}
          />
        )}
      </Index>
    </div>
  )
}
