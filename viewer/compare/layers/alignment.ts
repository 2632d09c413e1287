import type { Size } from '../../media/picture/fit.ts'
import { both, type Pair } from '../pair.ts'
import { words } from '../words.ts'

/** How two pictures lie in one frame. Both start at its top left. */
export interface Alignment {
  frame: Size
  /** In the frame's pixels. */
  placed: Pair<Size>
  /** For the person, when the sizes differ. */
  note?: string
}

const written = ({ width, height }: Size): string => `${width} × ${height}`

export function align(sizes: Pair<Size>): Alignment {
  const [small, large] = sizes[0].width <= sizes[1].width ? sizes : [sizes[1], sizes[0]]
  if (written(small) === written(large)) return { frame: large, placed: sizes }
  const scale = small.width / large.width
  // A resized copy has its height rounded, and a video's to an even number.
  const rounding = Math.min(2, small.height / 100)
  if (scale < 1 && Math.abs(large.height * scale - small.height) <= rounding)
    return { frame: large, placed: both(() => large), note: words.scaled(written(small), written(large)) }
  return {
    frame: { width: large.width, height: Math.max(small.height, large.height) },
    placed: sizes,
    note: words.aligned(written(sizes[0]), written(sizes[1])),
  }
}
