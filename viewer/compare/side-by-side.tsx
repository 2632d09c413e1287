import { For, type JSX, Show } from 'solid-js'
import { Media } from '../media/media.tsx'
import type { Candidate } from './candidate.ts'
import { type Pair, SIDES } from './pair.ts'

/** Any two files, each in its ordinary renderer. */
export function SideBySide(props: { pair: Pair<Candidate>; ref?: (row: HTMLElement) => void }): JSX.Element {
  return (
    <div ref={props.ref} class="compare-row">
      <For each={SIDES}>
        {(side) => (
          <section aria-label={props.pair[side].label}>
            <h3 class="truncated">{props.pair[side].label}</h3>
            <Show when={props.pair[side]} keyed>
              {({ item, post }) => <Media item={item} post={post} eager fullScreen />}
            </Show>
          </section>
        )}
      </For>
    </div>
  )
}
