// How the place of a note on a reel follows the playhead, the range and the drawing.
import { createEffect, createMemo, on } from 'solid-js'
import type { Anchor, Shape } from '../../../schemas/anchor.ts'
import { toast } from '../../controls/toast.tsx'
import { onFirstWords, onPlaceRemoved } from '../note-field.ts'
import type { Pointing } from '../pointing.ts'
import type { Extent } from './geometry.ts'
import type { FrameAnchor, Reel } from './reel.ts'
import { drawingWords } from './words.ts'

export interface FrameDraft {
  /** Whether a place includes the frame that is shown. */
  holds: (anchor: Anchor) => boolean
  anchorWith: (shapes: Shape[]) => Anchor
  holdForDrawing: () => void
  startRange: () => void
  endRange: () => void
}

/** A note on an animated picture that names no frame was made on its first. */
function frameOf(anchor: Anchor): number | undefined {
  if (anchor.type === 'picture') return 0
  return anchor.type === 'frame' ? anchor.frame : undefined
}

export function createFrameDraft(reel: Reel, pointing: Pointing, size: () => Extent): FrameDraft {
  const last = (): number => reel.count() - 1
  // Rounded down, so that a tool which seeks to the first frame from this time finds this one.
  const startOf = (frame: number): number => Math.max(0, Math.floor(reel.timeOf(frame) * 1000 + 1e-6) / 1000)

  function anchorAt(frame: number, end = frame, shapes: Shape[] = []): FrameAnchor {
    const range = end > frame && { endFrame: end, endTime: startOf(end) }
    return { type: 'frame', frame, time: startOf(frame), ...range, size: size(), shapes }
  }

  const hasWords = (): boolean => Boolean(pointing.hasWords?.())

  function isMarked(): boolean {
    const draft = pointing.draft()
    return draft?.type === 'frame' && (draft.shapes.length > 0 || draft.endFrame !== undefined)
  }

  /** The draft, once it is more than the frame that happens to be shown. */
  function settled(): FrameAnchor | undefined {
    const draft = pointing.draft()
    return draft?.type === 'frame' && (isMarked() || hasWords()) ? draft : undefined
  }

  function holds(anchor: Anchor): boolean {
    if (anchor.type !== 'frame') return frameOf(anchor) === reel.frame()
    // A note carried from a longer version shows on the last frame.
    return Math.min(anchor.frame, last()) <= reel.frame() && reel.frame() <= (anchor.endFrame ?? anchor.frame)
  }

  function settledHere(): FrameAnchor | undefined {
    const draft = settled()
    return draft && holds(draft) ? draft : undefined
  }

  /** A range's shapes are on its first frame, so that is the one to draw on. */
  const holdForDrawing = (): void => reel.holdAt(settledHere()?.frame ?? reel.frame())

  /** Shapes are on a range's first frame, so another start would put them on a picture they were not drawn on. */
  function setRange(start: number, end: number): void {
    const draft = settled()
    if (draft && draft.shapes.length > 0 && draft.frame !== start)
      toast(drawingWords.rangeStartsAtShapes(draft.frame), { isProblem: true })
    else pointing.setDraft(anchorAt(start, end, draft?.shapes))
  }

  function startRange(): void {
    const [frame, draft] = [reel.frame(), settled()]
    setRange(frame, draft?.endFrame && draft.endFrame > frame ? draft.endFrame : last())
  }

  function endRange(): void {
    const [frame, draft] = [reel.frame(), settled()]
    setRange(draft && draft.frame <= frame ? draft.frame : 0, frame)
  }

  /** Whether the person took the place off the note, and has not moved since. */
  let isDeclined = false
  const pausedOn = createMemo(() => (reel.playing() ? undefined : reel.frame()))

  function takeShownFrame(): void {
    isDeclined = false
    if (!settled()) pointing.setDraft(anchorAt(reel.frame()))
  }

  function followPlayhead(frame: number | undefined): void {
    isDeclined = false
    if (isMarked() || hasWords()) return
    // Not during playback, when each frame would store a draft and ask for a still.
    if (frame !== undefined && pointing.tool()) takeShownFrame()
    else if (pointing.draft()) pointing.removeDraft?.()
  }

  // None of these follows the draft itself, which another tab on another frame would then write back.
  createEffect(
    on(pointing.tool, (tool) => {
      if (!tool) return
      holdForDrawing()
      takeShownFrame()
    }),
  )
  createEffect(
    on(pointing.visited, (mark) => {
      const frame = mark && frameOf(mark.anchor)
      if (frame !== undefined) reel.holdAt(frame)
    }),
  )
  createEffect(on(pausedOn, followPlayhead, { defer: true }))
  onPlaceRemoved(() => (isDeclined = true))
  onFirstWords(hasWords, () => {
    if (!isDeclined && !isMarked() && (pointing.tool() || !reel.playing()))
      pointing.setDraft(anchorAt(reel.frame()))
  })

  return {
    holds,
    anchorWith: (shapes) => anchorAt(settledHere()?.frame ?? reel.frame(), settledHere()?.endFrame, shapes),
    holdForDrawing,
    startRange,
    endRange,
  }
}
