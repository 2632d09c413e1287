// A tab's own keys. They work, and are in the help, while it is shown.
import { createSignal, onCleanup } from 'solid-js'
import { isHelpOpen } from '../keys/key-table.ts'
import { isSpokenFor } from '../keys/typing.ts'
import { lifetime } from '../media/lifetime.ts'

export interface TabKey {
  does: string
  /** Values of `event.key`. */
  keys: string[]
  /** How the help shows them, where that is not one by one. */
  caps?: string[]
  repeats?: true
  /** Focused elements that have their own use for the key. */
  yieldsTo?: string
  /** `by` is 1 for the first of a pair of keys, and -1 for the second. */
  run: (by: number, event: KeyboardEvent) => void
}

const [tabKeys, setTabKeys] = createSignal<{ title: string; keys: { does: string; caps: string[] }[] }>()

export { tabKeys }

export function useTabKeys(title: string, table: readonly TabKey[]): void {
  function handleKey(event: KeyboardEvent): void {
    const { key, target } = event
    const found = table.find(({ keys }) => keys.includes(key))
    if (!found || isSpokenFor(event) || isHelpOpen()) return
    if (found.yieldsTo && target instanceof Element && target.matches(found.yieldsTo)) return
    event.preventDefault()
    if (found.repeats || !event.repeat) found.run(key === found.keys[0] ? 1 : -1, event)
  }

  addEventListener('keydown', handleKey, { signal: lifetime() })
  setTabKeys({ title, keys: table.map(({ does, keys, caps = keys }) => ({ does, caps })) })
  onCleanup(() => setTabKeys(undefined))
}
