import { createEffect, createMemo, createSignal, type JSX, onCleanup, Show } from 'solid-js'
import { lifetime } from '../../../media/lifetime.ts'
import type { Pointing } from '../../pointing.ts'
import { Marks, type MarkState } from '../marks.tsx'
import { onVisit, type Place } from '../places.ts'
import { chooseLines } from './choosing.ts'
import type { Numbering } from './numbering.ts'
import { bandOf, type Part, partsIn, type Span } from './spans.ts'
import './lines-picker.css'

interface LinesPickerProps {
  pointing: Pointing
  scroller: HTMLElement
  /** Holds the view, inside the scroller. */
  content: HTMLElement
  numbering: Numbering
}

/** Changes whenever the parts may have moved: lines are made as they near the view, and pictures load late. */
function watchParts(content: HTMLElement): () => Part[] {
  const [parts, setParts] = createSignal<Part[]>([])
  const refresh = (): void => void setParts(partsIn(content))
  const [changes, sizes] = [new MutationObserver(refresh), new ResizeObserver(refresh)]
  changes.observe(content, { childList: true, subtree: true })
  sizes.observe(content)
  onCleanup(() => [changes, sizes].forEach((observer) => observer.disconnect()))
  return parts
}

/** Belongs inside the scroller, so that its bands scroll with the text. */
export function LinesPicker(props: LinesPickerProps): JSX.Element {
  const { pointing, scroller } = props
  const parts = watchParts(props.content)
  const [followed, setFollowed] = createSignal<Place<'lines'> | undefined>(undefined, { equals: false })
  const { pending, hovered } = chooseLines({
    scroller,
    parts,
    active: () => Boolean(pointing.tool()),
    onChosen: (span) => pointing.setDraft(props.numbering.placeOf(span)),
  })

  // A visited note is kept in view while the text around it is laid out, until the person takes over.
  onVisit(pointing, 'lines', setFollowed)
  for (const type of ['wheel', 'pointerdown', 'keydown'])
    scroller.addEventListener(type, () => setFollowed(undefined), { signal: lifetime(), passive: true })
  createEffect(() => {
    const place = followed()
    const span = place && props.numbering.spanOf(place)
    const band = span && bandOf(scroller, parts(), span)
    if (band) scroller.scrollTop = band.top - Math.max(24, (scroller.clientHeight - band.height) / 2)
  })

  function renderBand(span: () => Span, state: () => MarkState | 'hovered', pin?: JSX.Element): JSX.Element {
    const band = createMemo(() => bandOf(scroller, parts(), span()))
    return (
      <Show when={band()}>
        {(found) => (
          <div
            class="picked-area picked-lines"
            data-mark={state()}
            style={{ top: `${found().top}px`, height: `${found().height}px` }}
          >
            {pin}
          </div>
        )}
      </Show>
    )
  }

  return (
    <div>
      <Show when={!pending() && hovered()}>{(span) => renderBand(span, () => 'hovered')}</Show>
      <Marks pointing={pointing} type="lines">
        {(place, state, pin) => (
          <Show when={props.numbering.spanOf(place())}>{(span) => renderBand(span, state, pin)}</Show>
        )}
      </Marks>
      <Show when={pending()}>{(span) => renderBand(span, () => 'draft')}</Show>
    </div>
  )
}
