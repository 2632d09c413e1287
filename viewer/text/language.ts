import { createStoredMap } from '../state/stored-map.ts'
import type { Strings } from './english.ts'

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

export let translation: Strings | undefined

/** Only those who read a language fetch it. */
export async function loadTranslation(): Promise<void> {
  if (language === 'ja') translation = (await import('./japanese.ts')).japanese
}
