import { createEffect, createSignal, For, type JSX, onCleanup, Show } from 'solid-js'
import { prefersStillness } from '../../controls/viewport.ts'
import { type Pair, type Side, SIDES } from '../pair.ts'
import { sideways, useShortcuts } from '../shortcuts.ts'
import { words } from '../words.ts'

/** One flash a second, well under the three that can bring on a seizure. */
const SHOWN_MS = 500

interface FlickerProps {
  labels: Pair<string>
  shown: Side
  onShow: (side: Side) => void
}

export function Flicker(props: FlickerProps): JSX.Element {
  const mayAnimate = !prefersStillness()
  const [automatic, setAutomatic] = createSignal(mayAnimate)
  const other = (): Side => (props.shown ? 0 : 1)
  const toggle = (): void => void setAutomatic(!automatic())

  function hold(side: Side): void {
    setAutomatic(false)
    props.onShow(side)
  }

  createEffect(() => {
    if (!automatic()) return
    const timer = setInterval(() => props.onShow(other()), SHOWN_MS)
    onCleanup(() => clearInterval(timer))
  })
  useShortcuts(() => [
    sideways(words.legend.flip, () => hold(other())),
    mayAnimate && { keys: { a: toggle } },
  ])

  return (
    <div class="compare-toggles">
      <For each={SIDES}>
        {(side) => (
          <button
            type="button"
            class="button"
            aria-label={words.show(props.labels[side])}
            aria-pressed={!automatic() && props.shown === side}
            onClick={() => hold(side)}
          >
            <span class="truncated">{props.labels[side]}</span>
          </button>
        )}
      </For>
      <Show when={mayAnimate}>
        <button type="button" class="button" aria-pressed={automatic()} onClick={toggle}>
          {words.automatic}
          <kbd aria-hidden="true">A</kbd>
        </button>
      </Show>
    </div>
  )
}
