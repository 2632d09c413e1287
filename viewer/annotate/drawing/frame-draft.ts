// How the place of a note on a reel follows the playhead, the range and the drawing.
import { createEffect, on, untrack } from 'solid-js'
import type { Anchor, Shape } from '../../../schemas/anchor.ts'
import type { Pointing } from '../pointing.ts'
import type { Extent } from './geometry.ts'
import type { FrameAnchor, Reel } from './reel.ts'

export interface FrameDraft {
  /** Whether a place includes the frame that is shown. */
  holds: (anchor: Anchor) => boolean
  anchorWith: (shapes: Shape[]) => Anchor
  holdForDrawing: () => void
  startRange: () => void
  endRange: () => void
}

export function createFrameDraft(reel: Reel, pointing: Pointing, size: () => Extent): FrameDraft {
  const last = (): number => reel.count() - 1
  // Rounded down, so that a tool which seeks to the first frame from this time finds this one.
  const startOf = (frame: number): number => Math.max(0, Math.floor(reel.timeOf(frame) * 1000 + 1e-6) / 1000)

  function anchorAt(frame: number, end = frame, shapes: Shape[] = []): FrameAnchor {
    const range = end > frame && { endFrame: end, endTime: startOf(end) }
    return { type: 'frame', frame, time: startOf(frame), ...range, size: size(), shapes }
  }

  /** The draft, once it is more than the frame that happens to be shown. */
  function settled(): FrameAnchor | undefined {
    const draft = pointing.draft()
    return draft?.type === 'frame' && (draft.shapes.length > 0 || draft.endFrame) ? draft : undefined
  }

  function holds(anchor: Anchor): boolean {
    if (anchor.type !== 'frame') return false
    // A note carried from a longer version shows on the last frame.
    return Math.min(anchor.frame, last()) <= reel.frame() && reel.frame() <= (anchor.endFrame ?? anchor.frame)
  }

  function settledHere(): FrameAnchor | undefined {
    const draft = settled()
    return draft && holds(draft) ? draft : undefined
  }

  /** A range's shapes are on its first frame, so that is the one to draw on. */
  const holdForDrawing = (): void => reel.holdAt(settledHere()?.frame ?? reel.frame())

  function startRange(): void {
    const [frame, draft] = [reel.frame(), settled()]
    const end = draft?.endFrame && draft.endFrame > frame ? draft.endFrame : last()
    pointing.setDraft(anchorAt(frame, end, draft?.shapes))
  }

  function endRange(): void {
    const [frame, draft] = [reel.frame(), settled()]
    pointing.setDraft(anchorAt(draft && draft.frame <= frame ? draft.frame : 0, frame, draft?.shapes))
  }

  createEffect(on(pointing.tool, (tool) => tool && holdForDrawing()))
  createEffect(
    on(pointing.visited, (mark) => mark?.anchor.type === 'frame' && reel.holdAt(mark.anchor.frame)),
  )
  createEffect(() => {
    // Not during playback, when each frame would store a draft and ask for a still.
    if (!pointing.tool() || settled() || reel.playing()) return
    const [frame, draft] = [reel.frame(), pointing.draft()]
    if (draft?.type !== 'frame' || draft.frame !== frame) untrack(() => pointing.setDraft(anchorAt(frame)))
  })

  return {
    holds,
    anchorWith: (shapes) => anchorAt(settledHere()?.frame ?? reel.frame(), settledHere()?.endFrame, shapes),
    holdForDrawing,
    startRange,
    endRange,
  }
}
