// What the Changes tab reads. An export has none of it.
import type { Edit } from './edit.ts'
import { ID_PREFIX } from './ids.ts'

export type EditSideName = 'before' | 'after'

/** The post that holds the notes on an edit. Its id is known before the first note makes it. */
export const postOfEdit = (edit: string): string => ID_PREFIX.post + edit.slice(1)
export const editOfPost = (post: string): string => ID_PREFIX.edit + post.slice(1)

export const WINDOW_ROWS = 100

export interface SiteEdit extends Omit<
  Edit,
  'format' | 'kind' | 'by' | 'writer' | 'clock' | 'text' | 'about'
> {
  projectId: string
  /** The keys of the scopes that hold it, from its project's down. */
  scopes: string[]
  /** With `before` or `after` added, the address of that side. */
  sides: string
  /** It was made on another machine. */
  fetched?: true
}

/** One edit, or all the listed edits of one file. */
export interface ChangeRow {
  /** From 0, at the newest. */
  position: number
  edit: SiteEdit
  /** For several edits: the oldest, whose `before` is the row's. */
  first?: SiteEdit
  edits: number
  seen: boolean
  cleared: boolean
  hasNotes: boolean
}

/** Which edits of a scope are listed. */
export interface ChangeFilter {
  /** A row for each file. */
  byFile?: boolean
  withCleared?: boolean
  /** Ids of any kind. Only the edits between their times, cleared or not. */
  since?: string
  until?: string
}

/** A stretch of the list, and the counts of all of it. */
export interface ChangeWindow {
  rows: ChangeRow[]
  /** Rows in the whole list. */
  total: number
  /** The newest row, or the one that holds the edit named by `edit`, as far as that edit. */
  current?: ChangeRow
  newest?: string
  edits: number
  files: number
  unseen: number
  cleared: number
}

/** The edits that a post's session made on the way to it. */
export interface EditsBefore {
  edits: number
  /** That session's previous post. */
  since?: string
}
