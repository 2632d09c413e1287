// Search is by substring, so it needs no word breaks and works alike in English, Japanese and Chinese.

/** Evens out case, full-width and half-width forms, accents, and hiragana against katakana. */
export function searchable(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\u30a1-\u30f6]/g, (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60))
    .replace(/\s+/g, ' ')
}

/** A post matches when each of these is somewhere in its thread. Words in quotation marks stay together. */
export function searchWords(query: string): string[] {
  const parts = searchable(query).split(/["“”]/)
  const words = parts.flatMap((part, position) => (position % 2 === 1 ? part.trim() : part.split(' ')))
  return [...new Set(words)].filter(Boolean)
}
