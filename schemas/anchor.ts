// Where in a file a note points, in the file's own terms and never the screen's.
import * as v from 'valibot'
import { LIMITS } from './limits.ts'

const Measure = v.pipe(v.number(), v.minValue(-1e12), v.maxValue(1e12))
const Seconds = v.pipe(Measure, v.minValue(0))
const wholeFrom = (least: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least))
const Words = v.pipe(v.string(), v.maxLength(LIMITS.lineLength))
const Point = v.tuple([Measure, Measure])
const Vector = v.tuple([Measure, Measure, Measure])

/** From the top left of the upright picture, in its pixels. On a PDF page, in points. */
export const Shape = v.variant('type', [
  v.object({ type: v.literal('point'), at: Point }),
  v.object({ type: v.literal('box'), at: Point, size: Point }),
  v.object({ type: v.literal('arrow'), from: Point, to: Point }),
  v.object({
    type: v.literal('stroke'),
    points: v.pipe(v.array(Point), v.minLength(1), v.maxLength(LIMITS.pointsPerStroke)),
  }),
])
export type Shape = v.InferOutput<typeof Shape>

const shapes = v.pipe(v.array(Shape), v.maxLength(LIMITS.shapesPerNote))

/** `size` is that of the picture, frame or page, so that a mark can be placed on a version of another size. */
const drawing = { size: Point, shapes }

/**
 * How the picture was zoomed, relative to its fitted size so that it suits any window. `x` and `y` are how far its
 * centre was moved, in fitted widths and heights.
 */
const View = v.object({ scale: v.pipe(Measure, v.minValue(1e-6)), x: Measure, y: Measure })
export type View = v.InferOutput<typeof View>

export const Anchor = v.variant('type', [
  v.object({ type: v.literal('picture'), ...drawing, view: v.optional(View) }),
  /** Frames count from 0. A range includes its last frame, and the shapes are on its first. */
  v.object({
    type: v.literal('frame'),
    frame: wholeFrom(0),
    time: Seconds,
    endFrame: v.optional(wholeFrom(0)),
    endTime: v.optional(Seconds),
    ...drawing,
    view: v.optional(View),
  }),
  v.object({ type: v.literal('sound'), time: Seconds, endTime: v.optional(Seconds) }),
  /** In the model's own space. The camera's angles are in radians, and its field of view in degrees. */
  v.object({
    type: v.literal('surface'),
    position: Vector,
    normal: Vector,
    camera: v.object({ theta: Measure, phi: Measure, radius: Measure, target: Vector, fieldOfView: Measure }),
    material: v.optional(Words),
    animation: v.optional(Words),
    time: v.optional(Seconds),
  }),
  /** `path` names a page of the site other than the first. `viewport` is in CSS pixels. */
  v.object({
    type: v.literal('element'),
    selector: Words,
    text: Words,
    viewport: Point,
    path: v.optional(Words),
  }),
  /** Lines of the source count from 1, and `to` is included. On an edit, `side` says in which state of the file. */
  v.object({
    type: v.literal('lines'),
    from: wholeFrom(1),
    to: wholeFrom(1),
    quote: Words,
    side: v.optional(v.picklist(['before', 'after'])),
  }),
  v.object({ type: v.literal('page'), page: wholeFrom(1), ...drawing }),
])
export type Anchor = v.InferOutput<typeof Anchor>
