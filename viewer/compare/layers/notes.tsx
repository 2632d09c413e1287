// The notes of each side, to look at only.
import { createEffect, createMemo, createSignal, type JSX, on, onCleanup, Show } from 'solid-js'
import type { Anchor } from '../../../schemas/anchor.ts'
import { DrawingLayer } from '../../annotate/drawing/drawing-layer.tsx'
import type { Mark, Pointing } from '../../annotate/pointing.ts'
import type { Size } from '../../media/picture/fit.ts'
import { createFileNotes } from '../../versions/file-notes.ts'
import type { Candidate } from '../candidate.ts'
import { useShortcuts } from '../shortcuts.ts'
import { words } from '../words.ts'

const SETTLE_MS = 250

interface SharedNotes {
  visible: () => boolean
  /** The words of the note whose pin was clicked. */
  opened: () => string | undefined
  open: (text: string | undefined) => void
}

/** Strokes and pins keep their size on the screen, which takes layout, so they stand aside during a zoom. */
export function createNotes(scale: () => number): SharedNotes {
  const [wanted, setWanted] = createSignal(true)
  const [settled, setSettled] = createSignal(true)
  const [opened, open] = createSignal<string>()

  function unsettle(): void {
    setSettled(false)
    const timer = setTimeout(() => setSettled(true), SETTLE_MS)
    onCleanup(() => clearTimeout(timer))
  }

  createEffect(on(createMemo(scale), unsettle, { defer: true }))
  useShortcuts(() => [{ keys: { n: () => setWanted(!wanted()) }, legend: [['N'], words.legend.notes] }])
  return { visible: () => wanted() && settled(), opened, open }
}

interface NotesProps {
  notes: SharedNotes
  candidate: Candidate
  size?: Size
  frame?: number
}

export function Notes(props: NotesProps): JSX.Element {
  const { post, item } = props.candidate
  const file = createFileNotes(post, item, () => post.comments.filter((note) => note.item === item.id))
  const marks = createMemo(() =>
    file.notes().flatMap((note): Mark[] => {
      const { id, anchor, state } = note
      const number = file.numberOf(note) ?? 0
      const faint = state !== 'open' || Boolean(file.originOf(note))
      return anchor ? [{ id, anchor, number, faint }] : []
    }),
  )
  const nothing = (): undefined => undefined
  const pointing: Pointing = {
    marks,
    onMarkClick: (id) => props.notes.open(file.notes().find((note) => note.id === id)?.text),
    tool: nothing,
    draft: nothing,
    visited: nothing,
    setDraft: nothing,
    provideStill: nothing,
  }

  function holds(anchor: Anchor): boolean {
    if (anchor.type !== 'frame' || props.frame === undefined) return anchor.type === 'picture'
    return anchor.frame <= props.frame && props.frame <= (anchor.endFrame ?? anchor.frame)
  }

  onCleanup(() => props.notes.open(undefined))

  return (
    <Show when={marks().length > 0 && props.notes.visible() && props.size} keyed>
      {({ width, height }) => (
        <DrawingLayer
          pointing={pointing}
          size={[width, height]}
          holds={holds}
          anchorWith={(shapes) => ({ type: 'picture', size: [width, height], shapes })}
        />
      )}
    </Show>
  )
}
