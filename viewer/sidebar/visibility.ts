// On a wide screen the sidebar is there unless the person has hidden it. On a narrow one it is a drawer.
import { createSignal } from 'solid-js'
import { createStoredMap } from '../state/stored-map.ts'

const narrow = matchMedia('(max-width: 900px)')
const preferences = createStoredMap<boolean>('sidebar')
const [isDrawerOpen, setDrawerOpen] = createSignal(false)

export { isDrawerOpen }

export function isSidebarHidden(): boolean {
  return Boolean(preferences.get('hidden'))
}

const focusOn = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus()

export function closeDrawer(): void {
  if (!isDrawerOpen()) return
  setDrawerOpen(false)
  focusOn('.top-bar [data-action=sidebar]')
}

export function toggleSidebar(): void {
  const hadFocus = document.activeElement?.matches('[data-action=sidebar], [data-action=sync-problem]')
  if (isDrawerOpen()) return closeDrawer()
  if (narrow.matches) setDrawerOpen(true)
  else preferences.set('hidden', !isSidebarHidden() || undefined)
  // The button that was pressed has gone, so its counterpart takes the focus.
  const holder = isDrawerOpen() || !isSidebarHidden() ? '.sidebar' : '.top-bar'
  if (hadFocus || isDrawerOpen()) focusOn(`${holder} [data-action=sidebar]`)
}

// A drawer left open on a window that has grown wide would keep the feed inert.
narrow.addEventListener('change', closeDrawer)
