// What the person last pointed at, which `dailies context` reports to the agent as "this one".
import { createRoot, createSelector, createSignal } from 'solid-js'
import type { PageMessage } from '../../schemas/page-message.ts'
import type { SitePost } from '../../schemas/site.ts'
import { onWatcherMessage, transmit } from '../watcher/socket.ts'

type Selection = Extract<PageMessage, { type: 'select' }>

const [selection, setSelection] = createSignal<Selection>()
let untold: Selection | undefined

export { selection }

/** Wakes only the two files that a change concerns, however many are on the page. */
export const isSelectedFile: (item: string) => boolean = createRoot(() =>
  createSelector(() => selection()?.item),
)

function announce(next: Selection): void {
  setSelection(next)
  untold = transmit(next) ? undefined : next
}

export function select({ projectId, id }: SitePost, item?: string): void {
  announce({ type: 'select', projectId, post: id, item })
}

export function clearSelection(): void {
  const current = selection()
  if (current?.post) announce({ type: 'select', projectId: current.projectId })
}

export function followSelection(): void {
  onWatcherMessage(({ type }) => {
    if (type === 'hello' && untold) announce(untold)
  })
}
