import type { Shape } from '../../../schemas/anchor.ts'
import { clamp } from '../../clamp.ts'
import { boundsOf, type Extent, pointsOf, type Rectangle } from './geometry.ts'

const LONGEST_PX = 1280
const TINY_PX = 256
const ENLARGED_PX = 512
/** On each side of the shapes: half of their size, and at least this share of the picture or these pixels. */
const CONTEXT = { ofShapes: 0.5, ofPicture: 0.12, pixels: 128 }

export interface Crop extends Rectangle {
  /** The still's pixels for each of the source's. */
  scale: number
}

function regionAround([width, height]: Extent, shapes: Shape[]): Rectangle {
  const { at, size } = boundsOf(shapes.flatMap(pointsOf))
  const margin = Math.max(
    CONTEXT.ofShapes * Math.max(...size),
    CONTEXT.ofPicture * Math.max(width, height),
    CONTEXT.pixels,
  )
  // At an edge the region slides inwards, and so keeps its amount of context.
  function span(start: number, length: number, whole: number): [start: number, length: number] {
    const wanted = Math.min(Math.ceil(length + 2 * margin), whole)
    return [clamp(Math.floor(start - margin), 0, whole - wanted), wanted]
  }
  const [[left, across], [top, down]] = [span(at[0], size[0], width), span(at[1], size[1], height)]
  return { at: [left, top], size: [across, down] }
}

/** The part of a picture that a still shows, and at what scale. */
export function cropFor(size: Extent, shapes: Shape[]): Crop {
  const region: Rectangle = shapes.length > 0 ? regionAround(size, shapes) : { at: [0, 0], size }
  const longest = Math.max(...region.size)
  const scale = longest < TINY_PX ? Math.floor(ENLARGED_PX / longest) : Math.min(1, LONGEST_PX / longest)
  return { ...region, scale }
}
