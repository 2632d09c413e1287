// From the places that a pointer passed through to the shape that was meant.
import type { Shape } from '../../../schemas/anchor.ts'
import { clamp } from '../../clamp.ts'
import type { Tool } from '../pointing.ts'
import { boundsOf, distance, type Extent, type Point } from './geometry.ts'

/** A hand moves this far on the screen without meaning to drag. */
const SLIP_PX = 4
/** Far below what a note may hold, so that one with many strokes is still small. */
const MOST_POINTS = 300
/** On a smaller picture, a whole pixel is too coarse for a line. */
const COARSE_PX = 256

function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [across, down] = [to[0] - from[0], to[1] - from[1]]
  const along = (point[0] - from[0]) * across + (point[1] - from[1]) * down
  const share = clamp(along / (across ** 2 + down ** 2 || 1), 0, 1)
  return distance(point, [from[0] + share * across, from[1] + share * down])
}

/** Ramer, Douglas and Peucker's method. */
function thinned(points: Point[], tolerance: number): Point[] {
  const [first, last] = [points[0], points.at(-1)]
  if (!first || !last || points.length < 3) return points
  const strays = points.map((point) => distanceToSegment(point, first, last))
  const most = strays.reduce((a, b) => Math.max(a, b))
  if (most <= tolerance) return [first, last]
  const split = strays.indexOf(most)
  return [
    ...thinned(points.slice(0, split + 1), tolerance),
    ...thinned(points.slice(split), tolerance).slice(1),
  ]
}

function simplified(points: Point[], tolerance: number): Point[] {
  const kept = thinned(points, tolerance)
  return kept.length > MOST_POINTS ? simplified(kept, tolerance * 2) : kept
}

function boxBetween(corners: Point[], picture: Extent): Shape {
  const { at, size } = boundsOf(corners.map(([x, y]) => [Math.round(x), Math.round(y)]))
  const [width, height] = [Math.max(size[0], 1), Math.max(size[1], 1)]
  const inside: Point = [clamp(at[0], 0, picture[0] - width), clamp(at[1], 0, picture[1] - height)]
  return { type: 'box', at: inside, size: [width, height] }
}

/** `pixel` is the length of a screen pixel in the source. A click makes a point, whatever the tool. */
export function shapeFrom(tool: Tool, trail: Point[], picture: Extent, pixel: number): Shape {
  const steps = Math.max(...picture) < COARSE_PX ? 10 : 1
  const tidy = (value: number, length: number): number =>
    Math.round(clamp(value * steps, 0, length * steps - 1)) / steps
  const place = ([x, y]: Point): Point => [tidy(x, picture[0]), tidy(y, picture[1])]
  const [from = [0, 0], to = from] = [trail[0], trail.at(-1)]
  const isAway = (point: Point): boolean => distance(from, point) > SLIP_PX * pixel

  if (tool === 'stroke' && trail.some(isAway))
    return { type: 'stroke', points: simplified(trail, pixel / 2).map(place) }
  if (tool === 'box' && isAway(to)) return boxBetween([from, to], picture)
  if (tool === 'arrow' && isAway(to)) return { type: 'arrow', from: place(from), to: place(to) }
  return { type: 'point', at: place(to) }
}
