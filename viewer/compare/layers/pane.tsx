import { type JSX, Show } from 'solid-js'
import type { Size } from '../../media/picture/fit.ts'
import { ZoomPane } from '../../zoom/zoom-pane.tsx'
import type { Zoom } from '../../zoom/zoom.ts'

interface PaneProps {
  zoom: Zoom
  /** Absent until both sides have loaded. */
  frame?: Size
  placed?: Size
  label?: string
  /** From 0 to 1: how much of its left is wiped away. */
  wiped?: number
  opacity?: number
  children: JSX.Element
}

/** One side. A wipe slides its window one way and its contents the other, which needs neither layout nor paint. */
export function Pane(props: PaneProps): JSX.Element {
  const slide = (sign: number): string => `translateX(${sign * 100 * (props.wiped ?? 0)}%)`
  const share = (frame: Size, axis: keyof Size): string =>
    `${(100 * (props.placed ?? frame)[axis]) / frame[axis]}%`

  return (
    <div class="compare-pane" style={{ transform: slide(1), opacity: props.opacity }}>
      <div class="compare-contents" style={{ transform: slide(-1) }}>
        <ZoomPane zoom={props.zoom} width={props.frame?.width}>
          <div class="stage">
            <Show when={props.frame}>
              {(frame) => (
                <div
                  class="fitted"
                  style={{ '--ratio': frame().width / frame().height, '--widest': '100cqw' }}
                >
                  <div
                    class="compare-layer"
                    style={{ width: share(frame(), 'width'), height: share(frame(), 'height') }}
                  >
                    {props.children}
                  </div>
                </div>
              )}
            </Show>
          </div>
        </ZoomPane>
        <Show when={props.label}>
          <span class="compare-tag truncated">{props.label}</span>
        </Show>
      </div>
    </div>
  )
}
