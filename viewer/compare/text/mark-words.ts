import { diffArrays } from 'diff'
import type { Pair } from '../pair.ts'

const MOST_CHARACTERS = 5000
const MOST_CHANGES = 100
/** Of the shorter line. With less in common, marks would only be noise. */
const LEAST_SHARED = 0.4
/** Words, runs of space, and single other characters, so that text without spaces is marked by the character. */
const TOKEN = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}\p{M}_]+|\s+|[^]/gu

export interface Span {
  text: string
  changed: boolean
}

/** So that a changed phrase is one mark, spaces and all. */
function joined(spans: Span[]): Span[] {
  const result: Span[] = []
  spans.forEach(({ text, changed }, index) => {
    const isBridge = !text.trim() && Boolean(spans[index - 1]?.changed && spans[index + 1]?.changed)
    const last = result.at(-1)
    if (last?.changed && (changed || isBridge)) last.text += text
    else result.push({ text, changed })
  })
  return result
}

/** The words that differ between a line and its replacement, if the two are alike. */
export function markWords(before: string, after: string): Pair<Span[]> | undefined {
  if (before.length + after.length > MOST_CHARACTERS) return undefined
  const tokens = (text: string): string[] => text.match(TOKEN) ?? []
  const changes = diffArrays(tokens(before), tokens(after), { maxEditLength: MOST_CHANGES })
  if (!changes) return undefined
  const shared = changes.flatMap(({ added, removed, value }) => (added || removed ? [] : value)).join('')
  if (shared.length < LEAST_SHARED * Math.min(before.length, after.length)) return undefined
  const without = (other: 'added' | 'removed'): Span[] =>
    changes
      .filter((change) => !change[other])
      .map(({ value, added, removed }) => ({ text: value.join(''), changed: added || removed }))
  return [joined(without('added')), joined(without('removed'))]
}
