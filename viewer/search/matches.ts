import { createSignal } from 'solid-js'
import { searchable, searchWords } from '../../schemas/search.ts'

/** A character with its accents or its half-width voicing mark, which normalise as one. */
const CLUSTER = /[^][\p{M}\uff9e\uff9f]*/gu

const [words, setWords] = createSignal<string[]>([], { equals: (a, b) => a.join(' ') === b.join(' ') })

export function setSearchedFor(query: string): void {
  setWords(searchWords(query))
}

/** Whether the text holds a word of the search whose results are on the page. */
export function isMatch(text: string): boolean {
  if (words().length === 0) return false
  const evened = searchable(text)
  return words().some((word) => evened.includes(word))
}

/** The text in runs, of which every second one is a match. */
export function splitAtMatches(text: string): string[] {
  if (!isMatch(text)) return [text]
  const clusters = text.match(CLUSTER) ?? []
  const forms = clusters.map((cluster) =>
    cluster < '\x80' && cluster.length === 1 ? cluster.toLowerCase() : searchable(cluster),
  )
  const evened = forms.join('')
  const matched = new Uint8Array(evened.length)
  for (const word of words()) {
    for (let at = evened.indexOf(word); at >= 0; at = evened.indexOf(word, at + word.length))
      matched.fill(1, at, at + word.length)
  }
  const runs = ['']
  let offset = 0
  for (const [index, form] of forms.entries()) {
    const inMatch = matched.subarray(offset, (offset += form.length)).includes(1)
    if (inMatch !== (runs.length % 2 === 0)) runs.push('')
    runs[runs.length - 1] += clusters[index] ?? ''
  }
  return runs
}
