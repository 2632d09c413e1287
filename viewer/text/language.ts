import { readStored, writeStored } from '../state/storage.ts'
import type { Strings } from './english.ts'

export type Language = 'en' | 'ja'

// Not a stored map, which would part Solid from the page's main script and make both larger.
const CHOSEN = 'dailies:language:chosen'

/** Fixed while the page lives, so that words can be plain values. */
export const language: Language =
  readStored<Language>(CHOSEN) ?? (navigator.language.startsWith('ja') ? 'ja' : 'en')

/** Drafts, unsent notes and the address all survive the reload. */
export function switchLanguage(chosen: Language): void {
  writeStored(CHOSEN, chosen)
  location.reload()
}

export let translation: Strings | undefined

/** Only those who read a language fetch it. */
export async function loadTranslation(): Promise<void> {
  if (language === 'ja') translation = (await import('./japanese.ts')).japanese
}
