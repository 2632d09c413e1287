import { createStore } from 'solid-js/store'
import { readStored, tolerate, writeStored } from './storage.ts'

export interface StoredMap<Value> {
  get(key: string): Value | undefined
  keys(): string[]
  values(): Value[]
  /** `undefined` removes the entry. */
  set(key: string, value: Value | undefined): void
}

/**
 * A reactive map that survives reloads and is shared by tabs. Each entry has its own localStorage key, so
 * tabs never overwrite each other's. Where storage is full or forbidden, it lasts as long as the tab.
 */
export function createStoredMap<Value>(name: string): StoredMap<Value> {
  const prefix = `dailies:${name}:`
  const [entries, setEntries] = createStore<Record<string, Value | undefined>>({})

  function adopt(storageKey: string | null): void {
    if (storageKey?.startsWith(prefix))
      setEntries({ [storageKey.slice(prefix.length)]: readStored<Value>(storageKey) })
  }

  tolerate(() => Object.keys(localStorage).forEach(adopt))
  addEventListener('storage', (event) => adopt(event.key))

  return {
    get: (key) => entries[key],
    keys: () => Object.keys(entries),
    values: () => Object.values(entries).filter((value) => value !== undefined),
    set(key, value): void {
      writeStored(prefix + key, value)
      setEntries({ [key]: value })
    },
  }
}
