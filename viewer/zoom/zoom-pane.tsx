import { type JSX, onCleanup, onMount } from 'solid-js'
import { followGestures } from './gestures.ts'
import type { Point, Zoom } from './zoom.ts'
import './zoom.css'

const PICTURE = '.fitted'
const CONTROLS = '.media-bar, button, a'
/** From here on each pixel is drawn as a square. */
const CRISP_MAGNIFICATION = 2

interface ZoomPaneProps {
  zoom: Zoom
  /** The picture's width in its own pixels, if the record has it. */
  width?: number
  /** For a drawing, which has no pixels to show. */
  smooth?: boolean
  onSwipe?: (by: number) => void
  /** A stage with a picture or a clip. */
  children: JSX.Element
}

/** Zooms and pans the picture inside it by a transform alone. It measures only when a size changes. */
export function ZoomPane(props: ZoomPaneProps): JSX.Element {
  const { zoom } = props
  let pane!: HTMLDivElement
  let picture: HTMLImageElement | HTMLCanvasElement | null = null
  let centre: Point | undefined

  function measure(): void {
    if (!picture?.parentElement || picture.offsetWidth === 0) return
    const { left, top, width, height } = picture.parentElement.getBoundingClientRect()
    centre = { x: left + width / 2, y: top + height / 2 }
    // The computed size has the fractions, and not the transform.
    const style = getComputedStyle(picture)
    const size = { x: parseFloat(style.width), y: parseFloat(style.height) }
    const own = picture instanceof HTMLImageElement ? picture.naturalWidth : picture.width
    zoom.setGeometry({ picture: size, natural: props.width || own || size.x })
  }

  // A clip's canvas comes only when its script has.
  function findPicture(): void {
    if (picture?.isConnected) return
    picture = pane.querySelector(PICTURE)
    if (picture) resizes.observe(picture)
  }

  function locate({ target, clientX, clientY }: MouseEvent): Point | undefined {
    if (!centre || (target instanceof Element && target.closest(CONTROLS))) return undefined
    return { x: clientX - centre.x, y: clientY - centre.y }
  }

  function transform(): string {
    const { x, y, scale } = zoom.view()
    return `translate(${x * 100}%, ${y * 100}%) scale(${scale})`
  }

  const resizes = new ResizeObserver(measure)
  const changes = new MutationObserver(findPicture)
  onMount(() => {
    resizes.observe(pane)
    changes.observe(pane, { childList: true, subtree: true })
    findPicture()
    followGestures(pane, zoom, { locate, onSwipe: props.onSwipe })
  })
  onCleanup(() => [resizes, changes].forEach((observer) => observer.disconnect()))

  return (
    <div
      ref={(element) => (pane = element)}
      class="zoom-pane"
      classList={{
        zoomed: zoom.view().scale > 1,
        crisp: !props.smooth && (zoom.magnification() ?? 0) >= CRISP_MAGNIFICATION,
      }}
      style={{ '--zoom': transform() }}
    >
      {props.children}
    </div>
  )
}
