import { Index, type JSX } from 'solid-js'
import type { Shortcut } from './shortcuts.ts'
import { words } from './words.ts'

export function Legend(props: { shortcuts: Shortcut[] }): JSX.Element {
  const entries = (): NonNullable<Shortcut['legend']>[] => [
    ...props.shortcuts.flatMap(({ legend }) => (legend ? [legend] : [])),
    [['Esc'], words.close],
  ]
  return (
    <ul class="compare-legend" aria-label={words.keys}>
      <Index each={entries()}>
        {(entry) => (
          <li>
            <Index each={entry()[0]}>{(cap) => <kbd>{cap()}</kbd>}</Index>
            <span>{entry()[1]}</span>
          </li>
        )}
      </Index>
    </ul>
  )
}
