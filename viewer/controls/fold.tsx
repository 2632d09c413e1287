import { createMemo, createSignal, type JSX, Show } from 'solid-js'
import './fold.css'

/** Outlives the cards, so that a post is as tall as before when the person scrolls back to it. */
const [unfolded, setUnfolded] = createSignal<string[]>([])

interface FoldOptions<Entry> {
  key: string
  entries: () => Entry[]
  /** How many are shown while it is folded: the first, or if negative the last. Up to twice as many are never folded. */
  keep: number
  /** Entries that are shown all the same, up to as many again. */
  standsOut: (entry: Entry) => boolean
  mustShow?: (entry: Entry) => boolean
  label: (total: number) => string
}

/** Shortens a long list until the person asks for all of it. */
export function createFold<Entry>(options: FoldOptions<Entry>): {
  shown: () => Entry[]
  ShowAll: () => JSX.Element
} {
  const { key, entries, keep, standsOut, mustShow, label } = options
  // What was once shown stays, so that nothing moves from under the pointer.
  const shown = createMemo((before: Entry[]) => {
    const [all, room] = [entries(), Math.abs(keep)]
    if (all.length <= 2 * room || unfolded().includes(key)) return all
    const ends = keep > 0 ? all.slice(0, keep) : all.slice(keep)
    const kept = new Set([
      ...before,
      ...ends,
      ...all.filter((entry) => !ends.includes(entry) && standsOut(entry)).slice(0, room),
    ])
    return all.filter((entry) => kept.has(entry) || mustShow?.(entry))
  }, [])

  function unfold({ currentTarget }: { currentTarget: Element }): void {
    // The button is about to go, and the focus would go with it.
    currentTarget.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true })
    setUnfolded((keys) => [...keys, key])
  }

  const ShowAll = (): JSX.Element => (
    <Show when={shown().length < entries().length}>
      <button type="button" class="button show-all" onClick={unfold}>
        {label(entries().length)}
      </button>
    </Show>
  )
  return { shown, ShowAll }
}
