import { createStoredMap } from '../state/stored-map.ts'

type Preference = 'byFile' | 'split'

const stored = createStoredMap<true>('changes')

export const prefers = (name: Preference): boolean => stored.get(name) ?? false

export function togglePreference(name: Preference): void {
  stored.set(name, prefers(name) ? undefined : true)
}
