import type { Timeline } from '../video/timeline.ts'

export type Frame = HTMLImageElement | HTMLCanvasElement

/** Where a player's frames come from: numbered pictures, or one animated picture. */
export interface FrameSource {
  timeline: Timeline
  /** For the playhead. The result holds until the next call. */
  moveTo: (frame: number) => Promise<Frame>
  /** Any frame, without disturbing the playhead's. */
  pictureOf: (frame: number) => Promise<Frame>
}
