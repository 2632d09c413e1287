// Which frame of a video shows when.
import { clamp } from '../../clamp.ts'

/** Browsers keep time in microseconds, so a frame's own start can read as just before it. */
const ROUNDING_SECONDS = 1e-5

export interface Timeline {
  count: number
  /** With `count`, it gives the end of the last frame. */
  startOf: (frame: number) => number
}

export function listedTimeline(starts: number[], end: number): Timeline {
  return { count: starts.length, startOf: (frame) => starts[frame] ?? end }
}

export function steadyTimeline(rate: number, duration: number): Timeline {
  return { count: Math.max(1, Math.round(duration * rate)), startOf: (frame) => frame / rate }
}

export function frameAt({ count, startOf }: Timeline, seconds: number): number {
  let [low, high] = [0, count - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (startOf(middle) <= seconds + ROUNDING_SECONDS) low = middle
    else high = middle - 1
  }
  return low
}

/** Where to seek for a frame. At its start, rounding can show the one before. */
export function middleOf({ count, startOf }: Timeline, frame: number): number {
  const inside = clamp(frame, 0, count - 1)
  return (startOf(inside) + startOf(inside + 1)) / 2
}
