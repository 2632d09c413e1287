// What a renderer needs in order to take a note's place, and to show the places of others.
import type { Anchor, Shape } from '../../schemas/anchor.ts'
import type { MediaKind } from '../../schemas/records.ts'
import type { ItemView } from '../../schemas/views.ts'

export type Tool = Shape['type']

const DRAWING: Tool[] = ['point', 'box', 'arrow', 'stroke']

/** A medium that is not drawn on has one tool, which picks its own kind of place. */
const TOOLS: Record<MediaKind, Tool[]> = {
  image: DRAWING,
  video: DRAWING,
  frames: DRAWING,
  pdf: DRAWING,
  audio: ['point'],
  model: ['point'],
  html: ['point'],
  text: ['point'],
  file: [],
}

export const toolsFor = ({ kind, pruned }: ItemView): Tool[] => (pruned ? [] : TOOLS[kind])

export interface Mark {
  /** The note's id. */
  id: string
  /** Shown on the pin, and beside the note. */
  number: number
  anchor: Anchor
  /** Resolved, or carried from an earlier version. */
  faint: boolean
}

export interface Pointing {
  /** Absent while the person is only looking, when the medium behaves as it always does. */
  tool: () => Tool | undefined
  /** The place of the note that is being written. */
  draft: () => Anchor | undefined
  /** Call when a gesture ends. On a drawing, a new shape is added to those that the draft has there. */
  setDraft: (anchor: Anchor) => void
  /** Whether the note that is being written has any words yet. */
  hasWords?: () => boolean
  removeDraft?: () => void
  marks: () => Mark[]
  /** The note to return to: seek, turn or scroll to exactly its view. A new object means that it was clicked again. */
  visited: () => Mark | undefined
  onMarkClick: (id: string) => void
  /** Call once. `make` gives what the person saw at that place, marked and cropped with some context. */
  provideStill: (make: (anchor: Anchor) => Promise<Blob | undefined>) => void
}
