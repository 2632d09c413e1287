import { createSignal } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { openFullScreen } from '../full-screen/viewing.ts'
import type { Tool } from './pointing.ts'

/** The note that the person last clicked, and the file to show it on. Each click is a new object. */
export const [noteVisit, setNoteVisit] = createSignal<{ note: string; item: string }>()

/** Absent while the person is only looking. */
export const [activeTool, setActiveTool] = createSignal<Tool>()

export function visitNote(post: SitePost, item: SiteItem, note: string): void {
  setActiveTool(undefined)
  setNoteVisit({ note, item: item.id })
  openFullScreen(post, item)
}
