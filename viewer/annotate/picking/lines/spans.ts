// A view of a text says which lines each of its parts stands for, as `data-lines="3-5"`.

/** From 1, and `to` is included. */
export interface Span {
  from: number
  to: number
}

export interface Band {
  top: number
  height: number
}

export const spanLabel = ({ from, to }: Span): string => `${from}-${to}`

export const lineBreaksIn = (text: string): number => text.match(/\r\n|\r|\n/g)?.length ?? 0

export const joined = (one: Span, other: Span): Span => ({
  from: Math.min(one.from, other.from),
  to: Math.max(one.to, other.to),
})

export interface Part extends Span {
  element: HTMLElement
}

/** The innermost parts, in order. */
export function partsIn(root: Element): Part[] {
  return [...root.querySelectorAll<HTMLElement>('[data-lines]')].flatMap((element) => {
    const [from = 0, to = 0] = element.dataset.lines?.split('-').map(Number) ?? []
    const isValid = Number.isInteger(from) && Number.isInteger(to) && from >= 1 && to >= from
    return isValid && !element.querySelector('[data-lines]') ? [{ from, to, element }] : []
  })
}

/** The part at this height in the window, or else the next one. */
export function partAt(parts: Part[], y: number): Part | undefined {
  return parts.find(({ element }) => element.getBoundingClientRect().bottom > y) ?? parts.at(-1)
}

/** Where these lines are in the scroller's content. A line that is not shown, such as a blank one, is a thin rule. */
export function bandOf(scroller: Element, parts: Part[], { from, to }: Span): Band | undefined {
  const first = parts.find((part) => part.to >= from)
  if (!first) return undefined
  const last = parts.findLast((part) => part.from <= to)
  const { top } = first.element.getBoundingClientRect()
  const bottom = last?.element.getBoundingClientRect().bottom ?? top
  return {
    top: top - scroller.getBoundingClientRect().top + scroller.scrollTop,
    height: Math.max(2, bottom - top),
  }
}
