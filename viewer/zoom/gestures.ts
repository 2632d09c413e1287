import type { Point, Zoom } from './zoom.ts'

const WHEEL_RATE = 0.002
/** A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps. */
const PINCH_RATE = 0.01
const MOST_PER_EVENT = 0.4
const LINE_PX = 32
const SWIPE_PX = 70
const DOUBLE_CLICK_FACTOR = 2

interface Surface {
  /** Where the pointer is, from the centre of the frame. Undefined over a control. */
  locate: (event: MouseEvent) => Point | undefined
  /** A finger crossed a fitted picture: 1 towards the next, -1 towards the last. */
  onSwipe?: (by: number) => void
}

const spanOf = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)

/** Wheel, drag, pinch and double-click. Nothing here reads or changes the layout. */
export function followGestures(pane: HTMLElement, zoom: Zoom, { locate, onSwipe }: Surface): void {
  const pointers = new Map<number, Point>()
  let swipeStart: Point | undefined

  function turnWheel(event: WheelEvent): void {
    const at = locate(event)
    if (!at) return
    event.preventDefault()
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX
    const amount = -event.deltaY * unit * (event.ctrlKey ? PINCH_RATE : WHEEL_RATE)
    zoom.zoomBy(Math.exp(Math.sign(amount) * Math.min(Math.abs(amount), MOST_PER_EVENT)), at)
  }

  function grab(event: PointerEvent): void {
    const at = locate(event)
    if (!at || event.button !== 0) return
    pane.setPointerCapture(event.pointerId)
    pointers.set(event.pointerId, at)
    swipeStart =
      event.pointerType === 'touch' && pointers.size === 1 && zoom.view().scale <= 1 ? at : undefined
  }

  function drag(event: PointerEvent): void {
    const from = pointers.get(event.pointerId)
    const to = from && locate(event)
    if (!from || !to) return
    pointers.set(event.pointerId, to)
    const other = [...pointers.values()].find((point) => point !== to)
    const share = other ? 1 / 2 : 1
    zoom.panBy({ x: (to.x - from.x) * share, y: (to.y - from.y) * share })
    if (!other || spanOf(from, other) === 0) return
    zoom.zoomBy(spanOf(to, other) / spanOf(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 })
  }

  function letGo({ pointerId, type }: PointerEvent): void {
    const end = pointers.get(pointerId)
    pointers.delete(pointerId)
    if (type !== 'pointerup' || !end || !swipeStart) return
    const across = swipeStart.x - end.x
    if (Math.abs(across) > Math.max(SWIPE_PX, Math.abs(swipeStart.y - end.y))) onSwipe?.(Math.sign(across))
  }

  function toggle(event: MouseEvent): void {
    const at = locate(event)
    if (!at) return
    if (zoom.view().scale !== 1) zoom.fit()
    else zoom.zoomBy(Math.max(1 / (zoom.magnification() ?? 1), DOUBLE_CLICK_FACTOR), at)
  }

  pane.addEventListener('wheel', turnWheel, { passive: false })
  pane.addEventListener('pointerdown', grab)
  pane.addEventListener('pointermove', drag)
  pane.addEventListener('pointerup', letGo)
  pane.addEventListener('pointercancel', letGo)
  pane.addEventListener('dblclick', toggle)
  pane.addEventListener('dragstart', (event) => event.preventDefault())
}
