/** Of 255. A smaller change is mostly the noise of compression or scaling. */
const CLEAR_CHANGE = 16
export const MARK = [255, 48, 200] as const
/** So that the slightest change still shows. */
const LEAST_MARK = 0.18
const FULL_MARK_CHANGE = 64
const BACKDROP_BRIGHTNESS = 0.3

const FEW_PIXELS = 2000

export interface Counts {
  changed: number
  clearly: number
  /** The index of each changed pixel, if there are few. */
  few: number[]
}

/** Counts the RGBA pixels that differ, and turns `first` into a dim grey copy with the changes marked. */
export function comparePixels(first: Uint8ClampedArray, second: Uint8ClampedArray): Counts {
  let [changed, clearly] = [0, 0]
  const few: number[] = []
  for (let at = 0; at < first.length; at += 4) {
    const alpha = first[at + 3] ?? 0
    const otherAlpha = second[at + 3] ?? 0
    let change = Math.abs(alpha - otherAlpha)
    let sum = 0
    for (let channel = at; channel < at + 3; channel++) {
      // Weighted by alpha, since the colour of a clear pixel is never seen.
      const value = (first[channel] ?? 0) * alpha
      change = Math.max(change, Math.abs(value - (second[channel] ?? 0) * otherAlpha) / 255)
      sum += value
    }
    if (change > 0 && changed++ < FEW_PIXELS) few.push(at / 4)
    if (change >= CLEAR_CHANGE) clearly++
    const mark = change && Math.min(1, LEAST_MARK + change / FULL_MARK_CHANGE)
    const grey = ((sum / (3 * 255)) * BACKDROP_BRIGHTNESS + 8) * (1 - mark)
    first[at] = grey + MARK[0] * mark
    first[at + 1] = grey + MARK[1] * mark
    first[at + 2] = grey + MARK[2] * mark
    first[at + 3] = 255
  }
  return { changed, clearly, few: changed > FEW_PIXELS ? [] : few }
}
