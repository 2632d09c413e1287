import { createSignal, type JSX, Show } from 'solid-js'
import { clamp } from '../../../clamp.ts'
import type { Pointing } from '../../pointing.ts'
import { Marks, type MarkState } from '../marks.tsx'
import type { Place } from '../places.ts'
import { waveformStill } from './waveform-still.ts'
import './sound-picker.css'

/** A shorter drag, in pixels, is a click. */
const LEAST_DRAG = 4

interface SoundPickerProps {
  pointing: Pointing
  duration: number
  waveform?: string
}

const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000

export function soundBetween(one: number, other = one): Place<'sound'> {
  const time = toMilliseconds(Math.min(one, other))
  const endTime = toMilliseconds(Math.max(one, other))
  return { type: 'sound', time, ...(endTime > time && { endTime }) }
}

/** Lies over the waveform. */
export function SoundPicker(props: SoundPickerProps): JSX.Element {
  const { pointing } = props
  const [dragged, setDragged] = createSignal<Place<'sound'>>()
  const share = (seconds: number): string => `${100 * Math.min(1, seconds / props.duration)}%`
  let startX = 0

  function follow({ currentTarget, clientX }: PointerEvent & { currentTarget: Element }): void {
    const { left, width } = currentTarget.getBoundingClientRect()
    const timeAt = (x: number): number => props.duration * clamp((x - left) / width, 0, 1)
    const endX = Math.abs(clientX - startX) < LEAST_DRAG ? startX : clientX
    setDragged(soundBetween(timeAt(startX), timeAt(endX)))
  }

  function begin(event: PointerEvent & { currentTarget: Element }): void {
    if (event.button !== 0) return
    event.currentTarget.setPointerCapture(event.pointerId)
    startX = event.clientX
    follow(event)
  }

  function finish(): void {
    const place = dragged()
    setDragged(undefined)
    if (place) pointing.setDraft(place)
  }

  const stretch = (place: () => Place<'sound'>, state: () => MarkState, pin?: JSX.Element): JSX.Element => (
    <div
      class="picked-area picked-sound"
      data-mark={state()}
      style={{ left: share(place().time), right: `calc(100% - ${share(place().endTime ?? place().time)})` }}
    >
      {pin}
    </div>
  )

  pointing.provideStill(async (anchor) =>
    anchor.type === 'sound' && props.waveform
      ? waveformStill(props.waveform, props.duration, anchor)
      : undefined,
  )

  return (
    <Show when={props.duration > 0}>
      <div class="sound-picker">
        <Show when={pointing.tool()}>
          <div
            class="sound-picker-surface"
            onPointerDown={begin}
            onPointerMove={(event) => dragged() && follow(event)}
            onPointerUp={finish}
            onPointerCancel={() => setDragged(undefined)}
          />
        </Show>
        <Marks pointing={pointing} type="sound">
          {stretch}
        </Marks>
        <Show when={dragged()}>{(place) => stretch(place, () => 'draft')}</Show>
      </div>
    </Show>
  )
}
