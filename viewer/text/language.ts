import { createStoredMap } from '../state/stored-map.ts'

export type Language = 'en' | 'ja'

const preferences = createStoredMap<Language>('language')

/** Fixed while the page lives, so that words can be plain values. */
export const language: Language =
  preferences.get('chosen') ?? (navigator.language.startsWith('ja') ? 'ja' : 'en')

/** Drafts, unsent notes and the address all survive the reload. */
export function switchLanguage(chosen: Language): void {
  preferences.set('chosen', chosen)
  location.reload()
}
