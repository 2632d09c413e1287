// The reader's place among the statements.
const rows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('.statement')]

export const chosenRow = (): HTMLElement | null => document.querySelector('.statement[aria-current]')

function isInView(row: Element): boolean {
  const { top, bottom } = row.getBoundingClientRect()
  const bars = document.querySelector('.verdict-bar')?.getBoundingClientRect().bottom ?? 0
  return bottom > bars && top < innerHeight
}

export function goToRow(row: HTMLElement | null | undefined, block: ScrollLogicalPosition): void {
  row?.focus({ preventScroll: true })
  row?.scrollIntoView({ block })
}

/** After scrolling away from the chosen one, it starts from what is in view. False at the end of the list. */
export function step(by: number): boolean {
  const [all, chosen] = [rows(), chosenRow()]
  const next = chosen && isInView(chosen) ? all[all.indexOf(chosen) + by] : (all.find(isInView) ?? all[0])
  goToRow(next, 'nearest')
  return next !== undefined
}

/** What arrives above must not move what is being read. At the top of the page, it is shown. */
export function keepingPlace(change: () => void): void {
  const tops =
    scrollY > 0
      ? rows()
          .filter(isInView)
          .map((row) => [row, row.getBoundingClientRect().top] as const)
      : []
  const focused = document.activeElement
  change()
  // A session that moves up the list loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement)
    focused.focus({ preventScroll: true })
  const [row, top = 0] = tops.find(([one]) => one.isConnected) ?? []
  if (row) scrollBy(0, row.getBoundingClientRect().top - top)
}
