import { For, type JSX, Show } from 'solid-js'
import { type Mode, MODE_KEYS } from './modes.ts'
import { useShortcuts } from './shortcuts.ts'
import { words } from './words.ts'

export function ModeButtons(props: { modes: Mode[]; mode: Mode; onMode: (mode: Mode) => void }): JSX.Element {
  useShortcuts(() => props.modes.map((mode) => ({ keys: { [MODE_KEYS[mode]]: () => props.onMode(mode) } })))

  return (
    <Show when={props.modes.length > 1}>
      <div class="compare-modes" role="group" aria-label={words.mode}>
        <For each={props.modes}>
          {(mode) => (
            <button
              type="button"
              class="button"
              aria-pressed={mode === props.mode}
              aria-keyshortcuts={MODE_KEYS[mode]}
              onClick={() => props.onMode(mode)}
            >
              {words.modes[mode]}
              <kbd aria-hidden="true">{MODE_KEYS[mode].toUpperCase()}</kbd>
            </button>
          )}
        </For>
      </div>
    </Show>
  )
}
