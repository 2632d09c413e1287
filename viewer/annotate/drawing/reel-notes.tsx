import type { JSX } from 'solid-js'
import type { Pointing } from '../pointing.ts'
import { DrawingLayer } from './drawing-layer.tsx'
import { createFrameDraft } from './frame-draft.ts'
import { type Extent, shapesOn } from './geometry.ts'
import { ReelBar } from './reel-bar.tsx'
import type { Reel } from './reel.ts'
import { markedStill } from './still.ts'

interface ReelNotesOptions {
  name: string
  reel: Reel
  pointing: Pointing
  size: () => Extent
  /** The style that fits a frame to its screen. */
  fit: () => JSX.CSSProperties
  /** Any frame's pixels, whichever one is being shown. */
  pictureOf: (frame: number) => Promise<CanvasImageSource>
}

/** What a player adds in order to take notes: a layer for its screen, and the controls for its bar. */
export function createReelNotes(options: ReelNotesOptions): { layer: JSX.Element; bar: JSX.Element } {
  const { name, reel, pointing, size, fit, pictureOf } = options
  const draft = createFrameDraft(reel, pointing, size)

  pointing.provideStill(async (anchor) =>
    anchor.type === 'frame'
      ? markedStill(await pictureOf(anchor.frame), size(), shapesOn(size(), anchor))
      : undefined,
  )

  return {
    layer: (
      <DrawingLayer
        pointing={pointing}
        size={size()}
        style={fit()}
        holds={draft.holds}
        anchorWith={draft.anchorWith}
        onGestureStart={draft.holdForDrawing}
      />
    ),
    bar: <ReelBar name={name} reel={reel} pointing={pointing} draft={draft} />,
  }
}
