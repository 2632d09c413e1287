// A devlog entry and its revisions as plain text under headings, for a commit's message and for a terminal.
import type { Correction, Devlog, Item, Post, Retraction, Sections } from '../../schemas/records.ts'
import { oneLine } from '../config/plain-text.ts'
import type { Passage } from '../config/passages.ts'
import { HEADINGS } from './devlog.ts'

export type Side = 'before' | 'after' | 'other'

export const SIDE_HEADINGS: [side: Side, heading: string][] = [
  ['before', 'Before'],
  ['after', 'After'],
  ['other', 'Files'],
]

/** Each side's files in its own order, and those that are on neither. */
export function filesBySide<File extends Pick<Item, 'id'>>(
  items: readonly File[],
  { before, after }: Pick<Devlog, 'before' | 'after'>,
): Record<Side, File[]> {
  const among = (ids: readonly string[]): File[] =>
    ids.flatMap((id) => items.find((one) => one.id === id) ?? [])
  const other = items.filter(({ id }) => !before.includes(id) && !after.includes(id))
  return { before: among(before), after: among(after), other }
}

type NameFile = (item: Item) => string

const byName: NameFile = ({ name }) => oneLine(name, 200)

function filePassages(files: Record<Side, Item[]>, nameFile: NameFile): Passage[] {
  return SIDE_HEADINGS.map(([side, heading]) => [heading, files[side].map(nameFile).join('\n')])
}

function sectionPassages(sections: Sections, say = (words?: string): string | undefined => words): Passage[] {
  return HEADINGS.map(([name, heading]) => [heading, say(sections[name])])
}

export function entryPassages(post: Post, devlog: Devlog, nameFile: NameFile = byName): Passage[] {
  const commits = devlog.commits.map(({ sha, subject }) => `${sha.slice(0, 7)} ${oneLine(subject, 200)}`)
  return [
    ...sectionPassages(devlog.sections),
    ['Note', post.text],
    ...filePassages(filesBySide(post.items, devlog), nameFile),
    ['Issue', post.issue],
    ['Commits', commits.join('\n')],
  ]
}

const orCleared = (words?: string): string | undefined => (words === '' ? '(cleared)' : words)

/** Why, and what a correction changed. */
export function revisionPassages(record: Correction | Retraction): Passage[] {
  const reason: Passage = ['Reason', record.text]
  if (record.kind === 'retraction') return [reason]
  const { title, issue, sections = {}, files } = record
  return [
    reason,
    ['Title', orCleared(title)],
    ...sectionPassages(sections, orCleared),
    ...(files ? filePassages(filesBySide(files.items, files), byName) : []),
    ['Files', files?.items.length === 0 ? orCleared('') : undefined],
    ['Issue', orCleared(issue)],
  ]
}
