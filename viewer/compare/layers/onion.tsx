import type { JSX } from 'solid-js'
import { clamp } from '../../clamp.ts'
import type { Pair } from '../pair.ts'
import { sideways, useShortcuts } from '../shortcuts.ts'
import { words } from '../words.ts'

const STEP = 10

interface OnionProps {
  labels: Pair<string>
  /** Of the second side, from 0 to 100. */
  opacity: number
  onChange: (opacity: number) => void
}

export function Onion(props: OnionProps): JSX.Element {
  useShortcuts(() => [
    sideways(words.opacity, (by) => props.onChange(clamp(props.opacity + by * STEP, 0, 100))),
  ])
  return (
    <div class="compare-onion">
      <span class="truncated">{props.labels[0]}</span>
      <input
        type="range"
        aria-label={words.opacityOf(props.labels[1])}
        value={props.opacity}
        onInput={({ currentTarget }) => props.onChange(currentTarget.valueAsNumber)}
      />
      <span class="truncated">{props.labels[1]}</span>
    </div>
  )
}
