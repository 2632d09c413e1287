import { createSignal } from 'solid-js'
import type { View } from '../../schemas/anchor.ts'
import { clamp } from '../clamp.ts'

/** Screen pixels to one of the picture's. */
const MOST_MAGNIFICATION = 64
const LEAST_HEADROOM = 4

export interface Point {
  x: number
  y: number
}

/** In screen pixels, with the picture fitted to its frame. */
export interface Geometry {
  picture: Point
  /** The picture's width in its own pixels. */
  natural: number
}

export interface Zoom {
  /** Relative to the fitted picture, so that panes with different pictures can share one. */
  view: () => View
  /** Needs no geometry, so it works before the picture has loaded. */
  restore: (view: View) => void
  /** 1 when a pixel of the picture is a pixel of the page. Undefined until there is a picture. */
  magnification: () => number | undefined
  setGeometry: (geometry: Geometry) => void
  /** Keeps still what is at `around`, which is in pixels from the frame's centre. */
  zoomBy: (factor: number, around?: Point) => void
  panBy: (pixels: Point) => void
  fit: () => void
  actualSize: (around?: Point) => void
}

const CENTRE: Point = { x: 0, y: 0 }
const FITTED: View = { scale: 1, ...CENTRE }

/** How far a picture is zoomed and panned. It touches no element, so several panes may follow one. */
export function createZoom(): Zoom {
  const [view, setView] = createSignal(FITTED)
  const [geometry, setGeometry] = createSignal<Geometry>()

  function magnification(): number | undefined {
    const known = geometry()
    return known && (view().scale * known.picture.x) / known.natural
  }

  function move(factor: number, around: Point, by: Point): void {
    const known = geometry()
    if (!known) return
    const { picture, natural } = known
    const before = view()
    const actual = natural / picture.x
    const most = Math.max(actual * MOST_MAGNIFICATION, LEAST_HEADROOM)
    const scale = clamp(before.scale * factor, Math.min(1, actual), most)
    const along = (axis: keyof Point): number => {
      const centre = around[axis] + ((before[axis] * picture[axis] - around[axis]) * scale) / before.scale
      // The picture always covers the room that it had when it was fitted.
      const slack = Math.max(0, (picture[axis] * scale - picture[axis]) / 2)
      return clamp(centre + by[axis], -slack, slack) / picture[axis]
    }
    setView({ scale, x: along('x'), y: along('y') })
  }

  const zoomBy = (factor: number, around = CENTRE): void => move(factor, around, CENTRE)

  return {
    view,
    restore: (stored) => setView({ ...stored }),
    magnification,
    setGeometry,
    zoomBy,
    panBy: (pixels) => move(1, CENTRE, pixels),
    fit: () => setView(FITTED),
    actualSize: (around) => zoomBy(1 / (magnification() ?? 1), around),
  }
}
