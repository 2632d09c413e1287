// Posts on their way out: first undoable, then due, and hidden throughout.
import { createSignal } from 'solid-js'
import type { PageMessage } from '../../schemas/page-message.ts'
import type { SitePost } from '../../schemas/site.ts'
import { createStoredMap } from '../state/stored-map.ts'

export interface Undoable {
  post: SitePost
  /** How far its card was from the top of the window. */
  top: number
  byKeyboard: boolean
}

export interface DueRemoval {
  message: Extract<PageMessage, { type: 'remove' }>
  /** It may have reached the watcher, so it cannot be undone. */
  sent?: true
}

/** In memory only, so that a reload or a closed tab keeps these posts. */
export const [undoable, setUndoable] = createSignal<Undoable[]>([])

/** By post. Each stays until the store has lost its post, or has refused to. */
export const dueRemovals = createStoredMap<DueRemoval>('removal')

export function endUndo(id: string): void {
  setUndoable((all) => all.filter(({ post }) => post.id !== id))
}

export function leavingPosts(): string[] {
  return [...dueRemovals.keys(), ...undoable().map(({ post }) => post.id)]
}

export function withoutLeaving(ids: string[]): string[] {
  const leaving = leavingPosts()
  return leaving.length > 0 ? ids.filter((id) => !leaving.includes(id)) : ids
}
