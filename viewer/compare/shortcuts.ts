// Each part of the view declares its own keys, so the legend lists exactly those that work now.
import { createContext, createSignal, onCleanup, useContext } from 'solid-js'

export interface Shortcut {
  /** By `KeyboardEvent.key`. Letters are in lower case, and an arrow may follow `Shift+`. */
  keys: Partial<Record<string, () => void>>
  /** The key caps to show, and what they do. Absent when a button shows the key. */
  legend?: [caps: string[], action: string]
}

type Source = () => (Shortcut | false | undefined)[]

export interface Shortcuts {
  active: () => Shortcut[]
  add: (source: Source) => void
  handle: (event: KeyboardEvent) => void
}

/** The keys that a focused control needs for itself. */
const OWN_KEYS: [selector: string, keys: RegExp][] = [
  ['button, a, summary', /^(?:Enter| )$/],
  ['select', /^(?:Enter| |ArrowUp|ArrowDown)$/],
  ['input, video, model-viewer, .scroller', /^Arrow/],
]

function nameOf({ key, shiftKey }: KeyboardEvent): string {
  if (key.length === 1) return key.toLowerCase()
  return shiftKey ? `Shift+${key}` : key
}

export function createShortcuts(): Shortcuts {
  const [sources, setSources] = createSignal<Source[]>([])
  const active = (): Shortcut[] => sources().flatMap((source) => source().filter((each) => !!each))

  return {
    active,
    add(source): void {
      setSources((others) => [source, ...others])
      onCleanup(() => setSources((all) => all.filter((other) => other !== source)))
    },
    handle(event): void {
      // Many layouts type brackets with AltGr or Option, so those two are no reason to pass a key by.
      const isChord = event.metaKey || (event.altKey ? /^[a-z\d]/i.test(event.key) : event.ctrlKey)
      const name = nameOf(event)
      const target = event.target as Element
      if (isChord || OWN_KEYS.some(([selector, keys]) => keys.test(name) && target.matches(selector))) return
      const run = active().find(({ keys }) => name in keys)?.keys[name]
      if (!run) return
      event.preventDefault()
      if (!event.repeat || !/^(?:[a-z1-9 ]|Enter)$/.test(name)) run()
    },
  }
}

export const ShortcutsContext = createContext<Shortcuts>()

export function useShortcuts(source: Source): void {
  useContext(ShortcutsContext)?.add(source)
}

/** The left and right arrows, as a step of -1 or 1. */
export function sideways(action: string, step: (by: number) => void): Shortcut {
  return { keys: { ArrowLeft: () => step(-1), ArrowRight: () => step(1) }, legend: [['←', '→'], action] }
}

export function zoomKeys(action: string, zoom: (by: number) => void, reset: () => void): Shortcut {
  return {
    keys: { '+': () => zoom(1), '=': () => zoom(1), '-': () => zoom(-1), '0': reset },
    legend: [['+', '−', '0'], action],
  }
}
