import type { Timeline } from '../../media/video/timeline.ts'
import type { Layer } from '../layers/layer.ts'

/** A video or a clip that follows a clock. Past its end, it holds its last frame. */
export interface Track extends Layer {
  timeline: Timeline
  /** False while it seeks or waits for data. */
  isReady: () => boolean
  /** Called on each frame of the screen during play. */
  runAt: (seconds: number) => void
  holdAt: (seconds: number) => void
  /** Stops where it is, while the other catches up. */
  wait: () => void
}

export const lengthOf = ({ timeline }: Track): number => timeline.startOf(timeline.count)

export const rateOf = (track: Track): number => track.timeline.count / lengthOf(track)
