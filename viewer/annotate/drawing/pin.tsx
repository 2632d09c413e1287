import type { JSX } from 'solid-js'
import type { Shape } from '../../../schemas/anchor.ts'
import type { Mark, Pointing } from '../pointing.ts'
import { type Extent, type Point, pointsOf } from './geometry.ts'
import { drawingWords } from './words.ts'

/** With less room than this, a pin turns towards the inside of the picture. */
const ROOM_PX = 34

interface PinProps {
  pointing: Pointing
  mark: Mark
  shape: Shape
  size: Extent
  pixel: number
  faint: boolean
}

/** A note's number, beside the start of its first shape. */
export function Pin(props: PinProps): JSX.Element {
  const at = (): Point => pointsOf(props.shape)[0] ?? [0, 0]
  return (
    <span
      class="drawing-place"
      data-shape={props.shape.type}
      classList={{
        below: at()[1] < ROOM_PX * props.pixel,
        before: props.size[0] - at()[0] < ROOM_PX * props.pixel,
      }}
      style={{ translate: `${(100 * at()[0]) / props.size[0]}% ${(100 * at()[1]) / props.size[1]}%` }}
    >
      <button
        type="button"
        class="drawing-pin"
        classList={{ faint: props.faint }}
        aria-label={drawingWords.pin(props.mark.number)}
        aria-current={props.pointing.visited()?.id === props.mark.id}
        on:pointerdown={(event) => event.stopPropagation()}
        on:click={() => props.pointing.onMarkClick(props.mark.id)}
      >
        {props.mark.number}
      </button>
    </span>
  )
}
