// How a shape looks, on the screen and in a still alike.
import type { Shape } from '../../../schemas/anchor.ts'
import { distance, type Point } from './geometry.ts'

/** A bright line in a dark casing shows on any picture. Widths are in the pixels of whatever shows it. */
export const INKS = [
  { colour: '#141414', width: 4 },
  { colour: '#ffb340', width: 2 },
] as const

const RING_PX = 9
const HEAD_PX = 14
const HEAD_RADIANS = 0.45

function ring([x, y]: Point, radius: number): string {
  const half = `a${radius} ${radius} 0 1 0`
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0z`
}

function arrow(from: Point, to: Point, longestHead: number): string {
  const back = Math.atan2(from[1] - to[1], from[0] - to[0])
  const head = Math.min(longestHead, distance(from, to))
  const barb = (turn: number): string =>
    `${to[0] + head * Math.cos(back + turn)} ${to[1] + head * Math.sin(back + turn)}`
  return `M${from.join(' ')}L${to.join(' ')}M${barb(HEAD_RADIANS)}L${to.join(' ')}L${barb(-HEAD_RADIANS)}`
}

/**
 * SVG path data in source coordinates, where `pixel` is the length of one shown pixel.
 * A point is an open ring and a box lies outside its pixels, so that neither hides what is meant.
 */
export function outlineOf(shape: Shape, pixel: number): string {
  if (shape.type === 'point') return ring(shape.at, RING_PX * pixel)
  if (shape.type === 'arrow') return arrow(shape.from, shape.to, HEAD_PX * pixel)
  // The empty last step lets a stroke of one point show as a dot.
  if (shape.type === 'stroke') return `M${shape.points.map((point) => point.join(' ')).join('L')}h0`
  const gap = (INKS[0].width / 2) * pixel
  const [width, height] = [shape.size[0] + 2 * gap, shape.size[1] + 2 * gap]
  return `M${shape.at[0] - gap} ${shape.at[1] - gap}h${width}v${height}h${-width}z`
}
