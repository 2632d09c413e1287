// Shapes as numbers, with nothing of the screen in them.
import type { Shape } from '../../../schemas/anchor.ts'

export type Point = [x: number, y: number]
export type Extent = [width: number, height: number]

export interface Rectangle {
  at: Point
  size: Extent
}

export interface Drawing {
  size: Extent
  shapes: Shape[]
}

export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1])

/** The points that span a shape. The first is where its pin stands. */
export function pointsOf(shape: Shape): Point[] {
  if (shape.type === 'point') return [shape.at]
  if (shape.type === 'arrow') return [shape.from, shape.to]
  if (shape.type === 'stroke') return shape.points
  return [shape.at, [shape.at[0] + shape.size[0], shape.at[1] + shape.size[1]]]
}

export function boundsOf(points: Point[]): Rectangle {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const [x, y] of points) {
    ;[left, right] = [Math.min(left, x), Math.max(right, x)]
    ;[top, bottom] = [Math.min(top, y), Math.max(bottom, y)]
  }
  return { at: [left, top], size: [right - left, bottom - top] }
}

/** A drawing's shapes, on a picture of another size. */
export function shapesOn([width, height]: Extent, { size, shapes }: Drawing): Shape[] {
  const scale = ([x, y]: Point): Point => [x * (width / (size[0] || 1)), y * (height / (size[1] || 1))]
  return shapes.map((shape) => {
    if (shape.type === 'point') return { ...shape, at: scale(shape.at) }
    if (shape.type === 'box') return { ...shape, at: scale(shape.at), size: scale(shape.size) }
    if (shape.type === 'arrow') return { ...shape, from: scale(shape.from), to: scale(shape.to) }
    return { ...shape, points: shape.points.map(scale) }
  })
}
