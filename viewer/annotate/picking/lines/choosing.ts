// Choosing lines with the pointer and the keyboard.
import { createEffect, createSignal } from 'solid-js'
import { lifetime } from '../../../media/lifetime.ts'
import { joined, type Part, partAt, type Span } from './spans.ts'

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 }
/** How far the text scrolls for each move of a drag beyond its edge, in pixels. */
const EDGE_SCROLL = 20

interface Choosing {
  scroller: HTMLElement
  parts: () => Part[]
  active: () => boolean
  onChosen: (span: Span) => void
}

/** Gives the lines that are being chosen, and those under the pointer. */
export function chooseLines(choosing: Choosing): Record<'pending' | 'hovered', () => Span | undefined> {
  const { scroller, parts, active, onChosen } = choosing
  const [pending, setPending] = createSignal<Span>()
  const [hovered, setHovered] = createSignal<Span>()
  let start: Part | undefined
  let end: Part | undefined
  let dragging = false

  function reach(part: Part | undefined, extend: boolean): void {
    if (!part) return
    end = part
    if (!extend || !start) start = part
    setPending(joined(start, end))
  }

  function finish(): void {
    const span = pending()
    abandon()
    if (span) onChosen(span)
  }

  function abandon(): void {
    dragging = false
    setPending(undefined)
    setHovered(undefined)
  }

  const isOnPin = ({ target }: Event): boolean => target instanceof Element && target.matches('.picked-pin')

  function press(event: PointerEvent): void {
    const isOnScrollbar = event.target === scroller && event.offsetX >= scroller.clientWidth
    if (event.button !== 0 || isOnPin(event) || isOnScrollbar) return
    scroller.setPointerCapture(event.pointerId)
    dragging = true
    reach(partAt(parts(), event.clientY), event.shiftKey)
  }

  function move({ clientY }: PointerEvent): void {
    if (!dragging) return void setHovered(partAt(parts(), clientY))
    const { top, bottom } = scroller.getBoundingClientRect()
    if (clientY < top || clientY > bottom) scroller.scrollBy(0, clientY < top ? -EDGE_SCROLL : EDGE_SCROLL)
    reach(partAt(parts(), clientY), true)
  }

  function type(event: KeyboardEvent): void {
    const step = STEPS[event.key]
    if (event.target !== scroller || !(step || (event.key === 'Enter' && pending()))) return
    event.preventDefault()
    event.stopPropagation()
    if (!step) return finish()
    const from = end?.from
    const next = from
      ? parts()[parts().findIndex(({ to }) => to >= from) + step]
      : partAt(parts(), scroller.getBoundingClientRect().top)
    reach(next, event.shiftKey)
    next?.element.scrollIntoView({ block: 'nearest' })
  }

  createEffect(() => {
    if (!scroller.toggleAttribute('data-picking', active())) return abandon()
    const listening = { signal: lifetime() }
    scroller.addEventListener('pointerdown', press, listening)
    scroller.addEventListener('pointermove', move, listening)
    scroller.addEventListener('pointerup', () => dragging && finish(), listening)
    scroller.addEventListener('pointercancel', abandon, listening)
    scroller.addEventListener('pointerleave', () => setHovered(undefined), listening)
    scroller.addEventListener('keydown', type, listening)
  })

  return { pending, hovered }
}
