// Which entries `log` prints. `matches` decides; `rowSieve` only spares it the threads that cannot match.
import { ID_PREFIX, timeOf } from '../../schemas/ids.ts'
import type { Item } from '../../schemas/records.ts'
import { ALL_POSTS, POSTS_ON_EDITS, REVISED_ENTRIES, type PostRow } from '../feed/filing.ts'
import { HISTORY, kindOf, sourcesOf, type HistoryRow } from '../feed/history-rows.ts'
import { dayOf } from '../store/index/layout.ts'
import type { Listed, ProjectIndex } from '../store/index/project-index.ts'
import { noteOf, ownWords } from './describe.ts'
import type { Entry } from './entry.ts'
import type { Pattern } from './patterns.ts'

/** An entry must pass every part. Of a list, one member is enough, and an empty list passes all. */
export interface Filter {
  since: number
  until: number
  kinds: string[]
  authors: Pattern[]
  greps: Pattern[]
  issues: string[]
  lanes: string[]
  sessions: string[]
  /** Takes a path within the project. */
  coversPath?: (source: string) => boolean
}

const NOT_ENTRIES = ['item', 'receipt', 'issue', 'removal', 'alias']
const KINDS_OF_POST = ['post', 'question', 'devlog']

export const KINDS: string[] = [
  ...KINDS_OF_POST,
  'note',
  ...Object.keys(ID_PREFIX).filter((kind) => ![...NOT_ENTRIES, 'post', 'comment'].includes(kind)),
]

function anyOf<T>(wanted: readonly T[], passes: (one: T) => boolean): boolean {
  return wanted.length === 0 || wanted.some(passes)
}

function passesEnvelope(filter: Filter, id: string, kind: string, author: string, machine?: string): boolean {
  return (
    timeOf(id) >= filter.since &&
    timeOf(id) < filter.until &&
    anyOf(filter.kinds, (one) => one === kind || (one === 'post' && KINDS_OF_POST.includes(kind))) &&
    anyOf(filter.authors, ({ expression }) =>
      // The index does not have the machine.
      expression.source.includes('@')
        ? machine === undefined || expression.test(`${author}@${machine}`)
        : expression.test(author),
    )
  )
}

function passesPlace(filter: Filter, { issue, lane, session }: Omit<PostRow, 'headline'>): boolean {
  return (
    anyOf(filter.issues, (one) => one.toUpperCase() === issue?.toUpperCase()) &&
    anyOf(filter.lanes, (one) => one === lane) &&
    anyOf(filter.sessions, (one) => one === session)
  )
}

export function coversItem({ coversPath }: Filter, item: Item): boolean {
  return !coversPath || sourcesOf(item).some(coversPath)
}

/** A note on one file is about that file alone. Anything else is about each file of its post. */
function passesPaths(filter: Filter, entry: Entry): boolean {
  const only = noteOf(entry)?.item
  return entry.thread.post.items.some((item) => (only ?? item.id) === item.id && coversItem(filter, item))
}

export function matches(filter: Filter, entry: Entry): boolean {
  const { record, thread } = entry
  return (
    passesEnvelope(filter, record.id, kindOf(record), record.author, record.machine) &&
    passesPlace(filter, thread.post) &&
    (!filter.coversPath || passesPaths(filter, entry)) &&
    anyOf(filter.greps, ({ expression }) => ownWords(entry).some((words) => expression.test(words)))
  )
}

type PostsOfDay = (index: ProjectIndex, day: string) => string[]

/** For each part of the filter that the index can answer, the posts of a day whose threads may pass it. */
function narrowings(filter: Filter): PostsOfDay[] {
  const { issues, lanes, sessions, greps, coversPath } = filter
  const found: PostsOfDay[] = []
  const alternatives = greps.flatMap((pattern) => pattern.alternatives)
  if (greps.length > 0 && alternatives.every((words) => words.length > 0))
    found.push((index, day) => alternatives.flatMap((words) => [...index.rootsHolding(day, words)]))
  if (issues.length + lanes.length + sessions.length > 0)
    found.push((index, day) =>
      [ALL_POSTS, POSTS_ON_EDITS]
        .flatMap((list) => index.listedOn<PostRow>(list, day))
        .flatMap(({ id, value }) => (passesPlace(filter, value) ? id : [])),
    )
  if (coversPath)
    found.push((index, day) =>
      index
        .listedOn<HistoryRow>(HISTORY, day)
        .flatMap(({ id, value }) => (value.slice(3).some(coversPath) ? id : [])),
    )
  return found
}

export function rowSieve(filter: Filter): (index: ProjectIndex, row: Listed<HistoryRow>) => boolean {
  // A correction may have changed what the rows say of a devlog entry.
  const revised = new Map<ProjectIndex, string[]>()
  const revisedIn = (index: ProjectIndex): string[] => {
    const posts = revised.get(index) ?? [...index.filedUnder(REVISED_ENTRIES).keys()]
    revised.set(index, posts)
    return posts
  }
  const sieves = narrowings(filter).map((postsOn) => ({ postsOn, known: new Map<string, Set<string>>() }))
  return (index, { id, value: [kind, post, author] }) =>
    passesEnvelope(filter, id, kind, author) &&
    sieves.every(({ postsOn, known }) => {
      const day = dayOf(post)
      const key = `${index.project} ${day}`
      const posts = known.get(key) ?? new Set([...postsOn(index, day), ...revisedIn(index)])
      known.set(key, posts)
      return posts.has(post)
    })
}
