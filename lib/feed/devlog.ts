// A devlog entry is a post. This is what its corrections and retractions make of it.
import type {
  AnyRecord,
  Correction,
  Devlog,
  Item,
  Post,
  Response,
  Retraction,
  Sections,
} from '../../schemas/records.ts'
import { itemsBeside } from './item-files.ts'

export const HEADINGS: [section: keyof Sections, heading: string][] = [
  ['summary', 'What changed'],
  ['craft', 'What worked'],
  ['struggle', 'What was hard'],
  ['decided', 'Decided'],
]

/** The files that a record keeps for a devlog entry. None for any other record. */
export function devlogItemsOf(record: AnyRecord): Item[] {
  return record.kind === 'post' && !record.devlog ? [] : itemsBeside(record)
}

/** Only an entry can be corrected. */
export function correctionsIn(post: Post, responses: readonly Response[]): Correction[] {
  return post.devlog ? responses.filter((record) => record.kind === 'correction') : []
}

export function standingRetraction(post: Post, responses: readonly Response[]): Retraction | undefined {
  const latest = post.devlog && responses.findLast((record) => record.kind === 'retraction')
  return latest?.undo ? undefined : latest
}

function changed(was: string | undefined, is: string | undefined): string | undefined {
  return (is ?? was) || undefined
}

export function corrected(post: Post, { title, issue, sections, files }: Correction): Post {
  const { devlog } = post
  if (!devlog) return post
  const { before, after } = files ?? devlog
  const words = HEADINGS.map(([name]) => [name, changed(devlog.sections[name], sections?.[name])] as const)
  return {
    ...post,
    title: changed(post.title, title),
    issue: changed(post.issue, issue),
    items: (files ?? post).items,
    devlog: { ...devlog, sections: Object.fromEntries(words), before, after },
  }
}

export function entryAsText({ text, items }: Post, { sections, before, after, commits }: Devlog): string {
  const namesOf = (side: readonly string[]): string =>
    items.flatMap(({ id, name }) => (side.includes(id) ? [name] : [])).join(', ')
  const parts = [
    ...HEADINGS.map(([name, heading]) => [heading, sections[name]]),
    ['Before', namesOf(before)],
    ['After', namesOf(after)],
    ...commits.map(({ sha, subject }) => [`Commit ${sha.slice(0, 7)}`, subject]),
  ]
  const lines = parts.flatMap(([heading, words]) => (words ? [`${heading}: ${words}`] : []))
  return [text, ...lines].join('\n').trim()
}
