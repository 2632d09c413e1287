import { For, type JSX, Show } from 'solid-js'
import type { Anchor } from '../../../schemas/anchor.ts'
import { drawingWords } from '../drawing/words.ts'
import type { Mark, Pointing } from '../pointing.ts'
import { type Place, placeOf } from './places.ts'
import './marks.css'

function Pin(props: { pointing: Pointing; mark: Mark }): JSX.Element {
  return (
    <button
      type="button"
      class="picked-pin"
      aria-label={drawingWords.pin(props.mark.number)}
      onClick={() => props.pointing.onMarkClick(props.mark.id)}
    >
      {props.mark.number}
    </button>
  )
}

export type MarkState = 'draft' | 'visited' | 'faint' | 'open'

interface MarksProps<Type extends Anchor['type']> {
  pointing: Pointing
  type: Type
  /** Puts `state` in the `data-mark` of an element around the pin. The draft has no pin. */
  children: (place: () => Place<Type>, state: () => MarkState, pin?: JSX.Element) => JSX.Element
}

/** Each note's mark, and then the draft's. They are keyed by id, so that a pin keeps the focus as notes change. */
export function Marks<Type extends Anchor['type']>(props: MarksProps<Type>): JSX.Element {
  const { pointing, type } = props

  function renderMark(id: string): JSX.Element {
    const state = ({ faint }: Mark): MarkState =>
      pointing.visited()?.id === id ? 'visited' : faint ? 'faint' : 'open'
    return (
      <Show when={pointing.marks().find((mark) => mark.id === id)}>
        {(mark) => (
          <Show when={placeOf(type, mark().anchor)}>
            {(place) => props.children(place, () => state(mark()), <Pin pointing={pointing} mark={mark()} />)}
          </Show>
        )}
      </Show>
    )
  }

  return (
    <>
      <For each={pointing.marks().map(({ id }) => id)}>{renderMark}</For>
      <Show when={placeOf(type, pointing.draft())} keyed>
        {(place) =>
          props.children(
            () => place,
            () => 'draft',
          )
        }
      </Show>
    </>
  )
}

/** Rings the medium, and says what a click will do. */
export function PickingMode(props: { pointing: Pointing; hint: string }): JSX.Element {
  return (
    <Show when={props.pointing.tool()}>
      <div class="picking-mode">
        <p class="picking-hint">{props.hint}</p>
      </div>
    </Show>
  )
}
