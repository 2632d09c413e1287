// The page's side of pointing: drafts, the notes' marks, and the still.
import { createMemo, onCleanup, untrack } from 'solid-js'
import type { Anchor, View } from '../../schemas/anchor.ts'
import type { SiteItem } from '../../schemas/site.ts'
import type { PostContextValue } from '../post/post-context.ts'
import { draftOn, editDraft, removePlace } from '../state/drafts.ts'
import { unsentOn } from '../state/outbox.ts'
import { dropPictures, keepPicture } from '../state/pictures.ts'
import { createFileNotes } from '../versions/file-notes.ts'
import { createDisplaced } from './drawing/displaced.ts'
import { onUndoKey } from './note-field.ts'
import { type Mark, type Pointing, toolsFor } from './pointing.ts'
import { activeTool, noteVisit, setActiveTool, setNoteVisit } from './visits.ts'

/** Stepping through frames moves the draft many times a second, and only the last place needs a still. */
const STILL_DELAY_MS = 120

export interface FilePointing extends Pointing {
  undoShape: () => void
}

interface Surroundings {
  /** Hears when a gesture has given the note a place, so that the person can write at once. */
  onPlaced: () => void
  onMarkClick: (id: string) => void
  /** Undefined while the picture is fitted. */
  zoomedView: () => View | undefined
}

export function createPointing(
  { post, notesOn }: PostContextValue,
  item: SiteItem,
  { onPlaced, onMarkClick, zoomedView }: Surroundings,
): FilePointing {
  const subject = { post: post.id, item: item.id }
  const file = createFileNotes(post, item, () => notesOn(item.id))
  let makeStill: ((anchor: Anchor) => Promise<Blob | undefined>) | undefined
  let latest: Anchor | undefined
  const displaced = createDisplaced()
  const superseded = new WeakSet<Anchor>()

  const marks = createMemo((): Mark[] => {
    const stored = file.notes().flatMap((note) => {
      const { id, anchor, state } = note
      return anchor
        ? [
            {
              id,
              anchor,
              number: file.numberOf(note) ?? 0,
              faint: state !== 'open' || Boolean(file.originOf(note)),
            },
          ]
        : []
    })
    const keys = new Set(file.notes().map(({ key }) => key))
    const waiting = unsentOn(subject).flatMap(({ message }) =>
      message.type === 'comment' && message.anchor && !keys.has(message.key)
        ? [{ id: message.key, anchor: message.anchor }]
        : [],
    )
    const last = stored.at(-1)?.number ?? 0
    return [...stored, ...waiting.map((mark, index) => ({ ...mark, number: last + index + 1, faint: false }))]
  })

  // Not tied to `marks` itself, or every new note would send the view back to the last one clicked.
  const isVisitKnown = createMemo(
    () => noteVisit()?.item === item.id && marks().some(({ id }) => id === noteVisit()?.note),
  )
  const visited = createMemo(() => {
    const id = noteVisit()?.note
    const mark = isVisitKnown() ? untrack(marks).find((candidate) => candidate.id === id) : undefined
    return mark && { ...mark }
  })

  function place(anchor: Anchor): void {
    const before = untrack(() => draftOn(subject))
    // The same drawing gives the same still. The same element does not, since its page may have changed.
    if ('shapes' in anchor && JSON.stringify(before.anchor) === JSON.stringify(anchor)) return
    if (latest && latest !== anchor && before.anchor) superseded.add(latest)
    latest = anchor
    const settled = new Promise((resolve) => setTimeout(resolve, STILL_DELAY_MS))
    const still = keepPicture(settled.then(() => (superseded.has(anchor) ? undefined : makeStill?.(anchor))))
    dropPictures([before.still])
    editDraft(subject, { anchor, still })
  }

  function setDraft(anchor: Anchor): void {
    untrack(() => {
      const shapesIn = (one: Anchor | undefined): number => (one && 'shapes' in one ? one.shapes.length : 0)
      const isGesture = !('shapes' in anchor) || shapesIn(anchor) > shapesIn(draftOn(subject).anchor)
      displaced.notice(draftOn(subject).anchor, anchor)
      place(anchor.type === 'picture' || anchor.type === 'frame' ? { ...anchor, view: zoomedView() } : anchor)
      if (isGesture) onPlaced()
    })
  }

  function undoShape(): void {
    const { anchor } = draftOn(subject)
    if (anchor && 'shapes' in anchor && anchor.shapes.length > 1)
      return place({ ...anchor, shapes: anchor.shapes.slice(0, -1) })
    const earlier = anchor && displaced.takeBack()
    if (earlier) place(earlier)
    else removePlace(subject)
  }

  onUndoKey(() => {
    const { anchor } = draftOn(subject)
    return Boolean(anchor && 'shapes' in anchor && anchor.shapes.length > 0)
  }, undoShape)

  onCleanup(() => {
    const { text, anchor } = draftOn(subject)
    // Merely having been on a frame with a tool on is not the start of a note.
    if (!text && anchor?.type === 'frame' && anchor.shapes.length === 0 && anchor.endFrame === undefined)
      removePlace(subject)
    if (noteVisit()?.item === item.id) setNoteVisit(undefined)
    setActiveTool(undefined)
  })

  return {
    tool: createMemo(() => toolsFor(item).find((tool) => tool === activeTool())),
    draft: () => draftOn(subject).anchor,
    setDraft,
    hasWords: () => Boolean(draftOn(subject).text),
    removeDraft: () => removePlace(subject),
    undoShape,
    marks,
    visited,
    onMarkClick,
    provideStill: (make) => (makeStill = make),
  }
}
