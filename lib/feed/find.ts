// From what a person or an agent types to a post or a file.
import { ID_PATTERN, ID_PREFIX, RANDOM_DIGITS } from '../../schemas/ids.ts'
import type { Item } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { daysNewestFirst, newestFirst, type Listed, type ProjectIndex } from '../store/index/project-index.ts'
import { ALL_POSTS, POSTS_ON_EDITS, type PostRow } from './filing.ts'
import { openAllFeeds, openFeed } from './queries.ts'
import { readThreads, threadWithItem, type Thread } from './thread.ts'

export interface Target {
  /** The whole id that was meant. */
  id: string
  thread: Thread
  item?: Item
}

/** A whole id, or at least four digits of its random end. */
const ID_END = /^(?:[a-z]_)?([0-9a-z]{4,14})$/

/** Each id that a whole id or its end may mean, with the root of its thread. */
export function idsMeant(index: ProjectIndex, typed: string): (readonly [id: string, root: string])[] {
  const end = ID_PATTERN.test(typed) ? typed : ID_END.exec(typed)?.[1]
  if (!end) return []
  const prefix = typed[1] === '_' ? typed.slice(0, 2) : ''
  // A post's own id gives its place, so it needs no look-up.
  const roots = end.startsWith(`${ID_PREFIX.post}_`) ? [[end, end] as const] : [...index.idsEndingWith(end)]
  return roots.filter(([id]) => id.startsWith(prefix))
}

function matchesIn(indexes: readonly ProjectIndex[], typed: string): Target[] {
  return indexes.flatMap((index) =>
    idsMeant(index, typed).flatMap(([id, root]) =>
      readThreads(index, [root])
        .map((thread) => threadWithItem(thread, id))
        .map((thread) => ({
          id,
          thread,
          item: thread.post.items.find((item) => item.id === id),
        })),
    ),
  )
}

function itemAt({ post }: Thread, position: string): Item {
  const item = post.items[Number(position) - 1]
  if (item) return item
  throw new UserError(
    'no-such-file',
    `${post.id} has ${counted(post.items.length, 'file')}, so there is no file ${position}. They count from 1.`,
  )
}

/** Takes an id, its end, `POST:N`, or a link to a post. Looks in `nearProject` first. */
export async function findTarget(typed: string, nearProject?: string): Promise<Target> {
  const reference = /[#&]post=(\w+)/.exec(typed)?.[1] ?? typed.trim().toLowerCase()
  const [, id = '', position] = /^(.*?)(?::(\d+))?$/s.exec(reference) ?? []
  const near = nearProject ? matchesIn([await openFeed(nearProject)], id) : []
  const [match, rival] = near.length > 0 ? near : matchesIn(await openAllFeeds(), id)
  if (!match) {
    throw new UserError(
      'not-found',
      `No post, file or note has the id "${oneLine(typed)}". "dailies list --all" shows recent ones.`,
    )
  }
  if (rival)
    throw new UserError('ambiguous', `Both ${match.id} and ${rival.id} end with ${id}. Give the whole id.`)
  return { ...match, item: position === undefined ? match.item : itemAt(match.thread, position) }
}

/** The shortest form with the whole random end that names nothing else in these projects. */
export function abbreviate(id: string, indexes: readonly ProjectIndex[]): string {
  const letter = id.slice(0, 2)
  const rivals = indexes
    .flatMap((index) => [...index.idsEndingWith(id.slice(-RANDOM_DIGITS)).keys()])
    .filter((other) => other !== id && other.startsWith(letter))
  let length = RANDOM_DIGITS
  while (rivals.some((other) => other.endsWith(id.slice(-length)))) length++
  return letter + id.slice(-length)
}

const SHORTEST_SESSION_START = 4

/** The one of `sessions` that has this id, or else the only one that starts so. */
export function matchSession(typed: string, sessions: Iterable<string>): string | undefined {
  const longer = new Set<string>()
  for (const session of sessions) {
    if (session === typed) return session
    if (typed && session.startsWith(typed)) longer.add(session)
  }
  const [match, rival] = longer
  if (match && typed.length < SHORTEST_SESSION_START)
    throw new UserError(
      'ambiguous',
      `"${oneLine(typed)}" is too short to name a session. Give at least four characters.`,
    )
  if (match && rival) {
    throw new UserError(
      'ambiguous',
      `The sessions ${oneLine(match)} and ${oneLine(rival)} both start with ${oneLine(typed)}. Give more of the id.`,
    )
  }
  return match
}

/** The posts of each day on which some post's row holds this JSON, newest day first. No other day is parsed. */
function* rowsHolding(
  indexes: readonly ProjectIndex[],
  list: string,
  json: string,
): Generator<Listed<PostRow> & { index: ProjectIndex }> {
  for (const [day, holders] of daysNewestFirst(indexes, list))
    for (const index of holders.filter((one) => one.dayFile(list, day)?.includes(json)))
      yield* index.listedOn<PostRow>(list, day).map((row) => ({ ...row, index }))
}

/** Among the sessions of these projects' posts, and of the edits that have notes. Undefined when there is no such session. */
export function findSession(typed: string, indexes: readonly ProjectIndex[]): string | undefined {
  const field = `"session":${JSON.stringify(typed).slice(0, -1)}`
  function* startingSo(): Generator<string> {
    const seen = new Set<string>()
    for (const list of [ALL_POSTS, POSTS_ON_EDITS]) {
      for (const { id, index, value } of rowsHolding(indexes, list, field)) {
        const { session } = value
        // Through the thread, since an agent may not be told of an untrusted author's session.
        if (!session?.startsWith(typed) || seen.has(session) || readThreads(index, [id]).length === 0)
          continue
        seen.add(session)
        yield session
      }
    }
  }
  return matchSession(typed, startingSo())
}

/** The name that the project's newest post gives it. */
export function nameOfProject(index: ProjectIndex): string {
  const [newest] = newestFirst<PostRow>([index], ALL_POSTS)
  return newest?.value.project ?? index.project
}

/** By id or by name. Undefined when the store has no such project. */
export async function findProject(
  typed: string,
): Promise<{ projectId: string; project: string } | undefined> {
  const projects = (await openAllFeeds()).map((index) => ({
    projectId: index.project,
    project: nameOfProject(index),
  }))
  const [match, rival] = projects.filter(({ projectId, project }) => typed === projectId || typed === project)
  if (match && rival) throw twoProjectsNamed(typed, match.projectId, rival.projectId)
  return match
}

export function twoProjectsNamed(name: string, one: string, other: string): UserError {
  return new UserError('ambiguous', `Two projects are named "${oneLine(name)}". Give ${one} or ${other}.`)
}
