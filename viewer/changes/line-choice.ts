// Choosing lines of one side of a diff, with the pointer or the keyboard.
import { createSignal } from 'solid-js'
import type { Side } from '../compare/pair.ts'
import { hasLine, type ShownRow } from '../compare/text/diff-layout.ts'
import type { DiffHandle, LinePlace } from '../compare/text/diff-view.tsx'

/** From `start` to `line`, which may be the smaller. */
export interface Choice extends LinePlace {
  start: number
}

export interface LineChoice {
  choice: () => Choice | undefined
  drop: () => void
  step: (by: number, extend: boolean) => void
  switchSide: (side: Side) => void
  goToChange: (by: number) => void
  press: (event: PointerEvent) => void
}

const numberOn = (row: ShownRow, side: Side): number | undefined =>
  (row.only ?? side) === side ? row.lines[side]?.number : undefined

function placeOf(number: Element | null | undefined): LinePlace | undefined {
  const { side, line } = number instanceof HTMLElement ? number.dataset : ({} as DOMStringMap)
  return line ? { side: Number(side) as Side, line: Number(line) } : undefined
}

/** `onChosen` hears when the pointer lets go. */
export function createLineChoice(diff: () => DiffHandle | undefined, onChosen: () => void): LineChoice {
  const [choice, setChoice] = createSignal<Choice>()

  function reach(place: LinePlace, extend: boolean): void {
    const known = choice()
    setChoice({ ...place, start: extend && known?.side === place.side ? known.start : place.line })
  }

  function chosenRow(): ShownRow | undefined {
    const known = choice()
    return (
      known &&
      diff()
        ?.visible()
        .find((row) => hasLine(row, known.side, known.line))
    )
  }

  function goTo(row: ShownRow | undefined, preferred: Side, extend = false): void {
    if (!row) return
    const side = numberOn(row, preferred) ? preferred : preferred ? 0 : 1
    reach({ side, line: numberOn(row, side) ?? 1 }, extend)
    diff()?.reveal(row)
  }

  function step(by: number, extend: boolean): void {
    const [rows, from, side] = [diff()?.visible() ?? [], chosenRow(), choice()?.side ?? 1]
    if (!from) return goTo(diff()?.rowInView(), 1)
    let index = rows.indexOf(from) + by
    // Several lines are all of one side.
    for (let row; extend && (row = rows[index]) && !numberOn(row, side);) index += by
    const next = rows[index]
    const isShared = from.only !== undefined && next && !next.changed
    goTo(next, isShared && !extend ? 1 : side, extend)
  }

  function goToChange(by: number): void {
    const from = chosenRow() ?? (diff()?.scroller.scrollTop ? undefined : null)
    goTo(diff()?.goToChange(by, from), 1)
  }

  function press(event: PointerEvent): void {
    const scroller = diff()?.scroller
    const place = placeOf((event.target as Element).closest('.diff-number'))
    if (!place || !scroller || event.button !== 0) return
    // Otherwise a drag selects text, and the click takes the focus back from the field.
    event.preventDefault()
    reach(place, event.shiftKey)
    const dragging = new AbortController()
    const listening = { signal: dragging.signal }

    function drag({ clientX, clientY }: PointerEvent): void {
      const row = document.elementFromPoint(clientX, clientY)?.closest('.diff-row')
      const reached = placeOf(row?.querySelector(`.diff-number[data-side="${place?.side}"]`))
      if (reached) reach(reached, true)
    }

    function release({ type }: PointerEvent): void {
      dragging.abort()
      if (type === 'pointerup') onChosen()
      else setChoice(undefined)
    }

    addEventListener('pointermove', drag, listening)
    addEventListener('pointerup', release, listening)
    addEventListener('pointercancel', release, listening)
  }

  return {
    choice,
    drop: () => setChoice(undefined),
    step,
    switchSide: (side) => goTo(chosenRow(), side),
    goToChange,
    press,
  }
}
