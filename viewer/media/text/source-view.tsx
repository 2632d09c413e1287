import { createEffect, createSignal, Index, type JSX, Show } from 'solid-js'
import { spanLabel } from '../../annotate/picking/lines/spans.ts'
import { watchInScroller } from '../scroller.ts'
import { words } from '../words.ts'
import {
  BLOCK_LINES,
  blocksOf,
  type Colouring,
  createColouring,
  LONGEST_LINE,
  renderToken,
  type Tokens,
} from './colouring.tsx'
import type { Format } from './formats.ts'
import { splitLines, toneOf, withoutEscapes } from './lines.ts'
import './source-view.css'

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
  const blocks = blocksOf(all)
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
