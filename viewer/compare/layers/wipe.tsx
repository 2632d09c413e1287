import type { JSX } from 'solid-js'
import { clamp } from '../../clamp.ts'
import { sideways, useShortcuts } from '../shortcuts.ts'
import { words } from '../words.ts'

const STEP = 0.05

/** The line between the sides. `position` is from 0 to 1. */
export function Wipe(props: { position: number; onMove: (position: number) => void }): JSX.Element {
  let track!: HTMLElement
  /** Measured once in a drag, so that moving reads no layout. */
  let bounds: DOMRect | undefined
  const move = (position: number): void => props.onMove(clamp(position, 0, 1))

  useShortcuts(() => [
    sideways(words.modes.wipe, (by) => move(props.position + by * STEP)),
    { keys: { Home: () => move(0), End: () => move(1) } },
  ])

  return (
    <div ref={(element) => (track = element)} class="compare-wipe">
      <div style={{ transform: `translateX(${100 * props.position}%)` }}>
        <div
          role="slider"
          tabIndex={0}
          aria-label={words.wipePosition}
          aria-valuemin={0}
          aria-valuemax={100}
          aria-valuenow={Math.round(100 * props.position)}
          onPointerDown={({ currentTarget, pointerId }) => {
            bounds = track.getBoundingClientRect()
            currentTarget.setPointerCapture(pointerId)
          }}
          onPointerMove={({ clientX }) => bounds && move((clientX - bounds.left) / bounds.width)}
          onLostPointerCapture={() => (bounds = undefined)}
        >
          <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d="M5.5 5l-3 3 3 3M10.5 5l3 3-3 3" />
          </svg>
        </div>
      </div>
    </div>
  )
}
