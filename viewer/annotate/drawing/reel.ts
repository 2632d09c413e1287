import type { Anchor } from '../../../schemas/anchor.ts'

export type FrameAnchor = Extract<Anchor, { type: 'frame' }>

/** A video or a clip of pictures, as frames that count from 0. */
export interface Reel {
  count: () => number
  frame: () => number
  /** When a frame starts, in seconds. */
  timeOf: (frame: number) => number
  playing: () => boolean
  play: () => void
  /** Pauses on exactly this frame. */
  holdAt: (frame: number) => void
  /** Whether the numbers are a guess from the frame rate. */
  estimated?: () => boolean
}
