import { createMemo, createSignal, For, Index, type JSX, Show } from 'solid-js'
import type { Anchor, Shape } from '../../../schemas/anchor.ts'
import { LIMITS } from '../../../schemas/limits.ts'
import { clamp } from '../../clamp.ts'
import type { Mark, Pointing } from '../pointing.ts'
import { type Extent, type Point, shapesOn } from './geometry.ts'
import { shapeFrom } from './gesture.ts'
import { INKS, outlineOf } from './outline.ts'
import { Pin } from './pin.tsx'
import { watchShownSize } from './shown-size.ts'
import './drawing-layer.css'

interface LayerProps {
  pointing: Pointing
  /** Of the picture, frame or page, in its own units. */
  size: Extent
  /** Whether a note's place is on what is shown now. */
  holds: (anchor: Anchor) => boolean
  /** The draft's place, given all of its shapes. */
  anchorWith: (shapes: Shape[]) => Anchor
  onGestureStart?: () => void
  /** Lays it exactly over the picture. By default it fills its parent. */
  style?: JSX.CSSProperties
}

function Ink(props: { shapes: Shape[]; pixel: number; faint?: boolean }): JSX.Element {
  const outline = createMemo(() => props.shapes.map((shape) => outlineOf(shape, props.pixel)).join(''))
  return (
    <g classList={{ faint: props.faint }}>
      <For each={INKS}>
        {({ colour, width }) => <path d={outline()} stroke={colour} stroke-width={width * props.pixel} />}
      </For>
    </g>
  )
}

/** Shows the notes' shapes over a picture, and takes new ones while a tool is on. */
export function DrawingLayer(props: LayerProps): JSX.Element {
  const { pointing } = props
  let layer!: HTMLElement
  let drawingPointer: number | undefined
  const shown = watchShownSize(() => layer)
  const [trail, setTrail] = createSignal<Point[]>([])
  const pixel = (): number => props.size[0] / (shown().width || props.size[0])
  const marks = createMemo(() => pointing.marks().filter(({ anchor }) => props.holds(anchor)))
  const isFaint = (mark: Mark): boolean => mark.faint && mark.id !== pointing.visited()?.id

  function shapesOf(anchor: Anchor | undefined): Shape[] {
    return anchor && 'shapes' in anchor && props.holds(anchor) ? shapesOn(props.size, anchor) : []
  }

  function draftShapes(): Shape[] {
    const tool = pointing.tool()
    const fresh = tool && trail().length > 0 ? [shapeFrom(tool, trail(), props.size, pixel())] : []
    return [...shapesOf(pointing.draft()), ...fresh].slice(-LIMITS.shapesPerNote)
  }

  function extend(event: PointerEvent): void {
    if (event.pointerId !== drawingPointer) return
    const { left, top, width, height } = layer.getBoundingClientRect()
    const place: Point = [
      clamp((event.clientX - left) / width, 0, 1) * props.size[0],
      clamp((event.clientY - top) / height, 0, 1) * props.size[1],
    ]
    setTrail([...trail(), place])
  }

  function begin(event: PointerEvent): void {
    if (!pointing.tool() || event.button !== 0 || event.target !== layer) return
    // Or the view would pan as well, and the note's field would lose the focus.
    event.stopPropagation()
    event.preventDefault()
    if (!event.isPrimary) return abandon()
    drawingPointer = event.pointerId
    layer.setPointerCapture(event.pointerId)
    props.onGestureStart?.()
    extend(event)
  }

  function finish(event: PointerEvent): void {
    if (event.pointerId !== drawingPointer) return
    extend(event)
    const shapes = draftShapes()
    abandon()
    if (pointing.tool()) pointing.setDraft(props.anchorWith(shapes))
  }

  function abandon(): void {
    drawingPointer = undefined
    setTrail([])
  }

  return (
    <div
      ref={(element) => (layer = element)}
      class="drawing-layer"
      classList={{ armed: Boolean(pointing.tool()), fitted: Boolean(props.style) }}
      style={{ ...props.style, '--unzoom': 1 / shown().zoom }}
      on:pointerdown={begin}
      on:pointermove={extend}
      on:pointerup={finish}
      on:pointercancel={abandon}
      on:click={(event) => event.stopPropagation()}
      on:dblclick={(event) => event.stopPropagation()}
    >
      <svg viewBox={`0 0 ${props.size.join(' ')}`} preserveAspectRatio="none" aria-hidden="true">
        <Index each={marks()}>
          {(mark) => <Ink shapes={shapesOf(mark().anchor)} pixel={pixel()} faint={isFaint(mark())} />}
        </Index>
        <Ink shapes={draftShapes()} pixel={pixel()} />
      </svg>
      <Index each={marks()}>
        {(mark) => (
          <Show when={shapesOf(mark().anchor)[0]}>
            {(shape) => (
              <Pin
                mark={mark()}
                shape={shape()}
                size={props.size}
                pixel={pixel()}
                faint={isFaint(mark())}
                pointing={pointing}
              />
            )}
          </Show>
        )}
      </Index>
    </div>
  )
}
