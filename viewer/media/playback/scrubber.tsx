import type { JSX } from 'solid-js'
import { words } from '../words.ts'
import './scrubber.css'

interface ScrubberProps {
  name: string
  value: number
  max: number
  step: number | 'any'
  valueText: string
  onSeek: (value: number) => void
  /** An outline on a grid of 100 × 100, drawn in place of the plain track. */
  shape?: string
}

const TRACK = 'M0 44h100v12H0z'

export function Scrubber(props: ScrubberProps): JSX.Element {
  const track = (): JSX.Element => (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <path d={props.shape ?? TRACK} />
    </svg>
  )
  return (
    <div
      class="scrubber"
      classList={{ shaped: Boolean(props.shape) }}
      style={{ '--played': `${(100 * props.value) / (props.max || 1)}%` }}
    >
      {track()}
      {track()}
      <input
        type="range"
        step={props.step}
        max={props.max}
        value={props.value}
        aria-label={words.seek(props.name)}
        aria-valuetext={props.valueText}
        onInput={({ currentTarget }) => props.onSeek(currentTarget.valueAsNumber)}
      />
    </div>
  )
}
