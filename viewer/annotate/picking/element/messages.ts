// What the review page and the picker inside a posted page say to each other.
import * as v from 'valibot'

export type Request =
  | { type: 'hover'; at?: [number, number] }
  | { type: 'pick'; at: [number, number]; id: number }
  | { type: 'still'; id: number }
  | { type: 'scroll'; at: [number, number]; by: [number, number] }
  | { type: 'track'; selectors: string[] }
  | { type: 'reveal'; selector: string; width: number; id: number }

const Pixels = v.pipe(v.number(), v.minValue(-1e7), v.maxValue(1e7))
const Side = v.pipe(v.number(), v.minValue(1), v.maxValue(16_384))

/** Left, top, width and height in the frame's viewport. */
const Box = v.tuple([Pixels, Pixels, Pixels, Pixels])
export type Box = v.InferOutput<typeof Box>

/** Sent whenever any of it changes. */
export const Layout = v.object({
  address: v.string(),
  hovered: v.optional(Box),
  boxes: v.array(v.tuple([v.string(), Box])),
})
export type Layout = v.InferOutput<typeof Layout>

export const Picked = v.object({ selector: v.string(), text: v.string(), viewport: v.tuple([Side, Side]) })
export type Picked = v.InferOutput<typeof Picked>

export const Still = v.object({ picture: v.instance(ImageBitmap), box: Box })
export type Still = v.InferOutput<typeof Still>

export const Reply = v.object({ id: v.number(), answer: v.unknown() })
