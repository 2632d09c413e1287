import { type JSX, onCleanup } from 'solid-js'
import type { Link } from './link.ts'

/** For a wheel that counts in lines. */
const LINE_PIXELS = 16

/** In the frame's own pixels, even when it is scaled down. */
const pointOf = ({ offsetX, offsetY }: MouseEvent): [number, number] => [offsetX, offsetY]

/** Takes the pointer in the page's stead, so that no handler of the page can see it. Scrolling is passed on. */
export function PointerShield(props: { link: Link; onPick: (at: [number, number]) => void }): JSX.Element {
  const { tell } = props.link
  let last: [number, number] = [0, 0]

  function move(event: PointerEvent): void {
    const at = pointOf(event)
    if (event.pointerType === 'touch') tell({ type: 'scroll', at, by: [last[0] - at[0], last[1] - at[1]] })
    else tell({ type: 'hover', at })
    last = at
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault()
    const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS
    tell({ type: 'scroll', at: pointOf(event), by: [event.deltaX * unit, event.deltaY * unit] })
  }

  const leave = (): void => tell({ type: 'hover' })
  onCleanup(leave)

  return (
    <div
      class="pointer-shield"
      onPointerDown={(event) => (last = pointOf(event))}
      onPointerMove={move}
      onPointerLeave={leave}
      onWheel={wheel}
      onClick={(event) => props.onPick(pointOf(event))}
    />
  )
}
