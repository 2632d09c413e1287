// What can go without losing a decision: the bytes of old versions, old sessions and old edits.
import { ID_PREFIX, timeOf } from '../../schemas/ids.ts'
import type { Item } from '../../schemas/records.ts'
import { nameFor } from '../config/digest.ts'
import { ALL_POSTS } from '../feed/filing.ts'
import { filesOfItem } from '../feed/item-files.ts'
import { notesOf } from '../feed/notes.ts'
import { openAllFeeds } from '../feed/queries.ts'
import {
  isPruned,
  latestAnswers,
  openQuestions,
  readThreads,
  undelivered,
  type Thread,
} from '../feed/thread.ts'
import { isEmptied, readCommits } from '../store/commits.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { groupByProject, tipsUnder } from '../store/refs.ts'
import { authorName } from '../store/repository.ts'
import { SESSION_ROOT } from './ref-names.ts'
import type { Targets } from './tombstones.ts'

export interface Superseded {
  project: string
  post: string
  item: Item
}

export interface Prunable {
  /** Oldest first within each project. */
  versions: Superseded[]
  /** What that frees, counting each content once. */
  bytes: number
  /** By project: the roots of the sessions that ended before the time, and the edits made before it. */
  sessions: Map<string, string[]>
}

/** Files that somebody chose, or that the person or an agent has yet to deal with. */
function itemsInUse(thread: Thread): Set<string> {
  const { items, questions } = thread.post
  if (openQuestions(thread).length > 0 || (!thread.fetched && undelivered(thread).length > 0))
    return new Set(items.map(({ id }) => id))
  const answers = latestAnswers(thread)
  const picked = questions.flatMap(({ id, items: about, options }) => [
    ...about,
    ...options
      .filter((option) => answers.get(id)?.choices.includes(option.id))
      .flatMap((option) => option.items),
  ])
  const open = [...notesOf(thread).values()].filter(({ state, record }) => state === 'open' && record.anchor)
  return new Set([...picked, ...open.flatMap(({ record }) => record.item ?? [])])
}

/** Newest first, so that a series' newest version is met before those that it supersedes. */
function* threadsOf(index: ProjectIndex): Generator<Thread> {
  for (const day of index.days(ALL_POSTS).toSorted().toReversed()) {
    const ids = index.listedOn(ALL_POSTS, day).map(({ id }) => id)
    yield* readThreads(index, ids.toSorted().toReversed())
  }
}

async function oldSessions(
  before: number,
  isChosen: (project: string) => boolean,
): Promise<Map<string, string[]>> {
  const sessions = new Map<string, string[]>()
  for (const [project, tips] of groupByProject(tipsUnder(SESSION_ROOT))) {
    const lastWritten = new Map<string, number>()
    for (const commit of isChosen(project) ? await readCommits(Object.values(tips)) : []) {
      const { record, about = record } = commit
      if (record && about && !isEmptied(commit) && !record.startsWith(`${ID_PREFIX.omission}_`))
        lastWritten.set(about, Math.max(timeOf(record), lastWritten.get(about) ?? 0))
    }
    const old = [...lastWritten].flatMap(([id, time]) => (time < before ? [id] : []))
    if (old.length > 0) sessions.set(project, old)
  }
  return sessions
}

/** Only the user's own posts are pruned, and only where that frees space. Without a project, it looks in all. */
export async function findPrunable(before: number, project?: string): Promise<Prunable> {
  const isChosen = (id: string): boolean => project === undefined || id === project
  const [candidates, staying]: [Superseded[], Set<string>] = [[], new Set()]
  for (const index of await openAllFeeds()) {
    const newer = new Set<string | undefined>()
    for (const thread of threadsOf(index)) {
      const { post } = thread
      const mayGo =
        isChosen(index.project) &&
        timeOf(post.id) < before &&
        (!thread.fetched || post.author === authorName())
      const inUse = mayGo ? itemsInUse(thread) : undefined
      for (const item of post.items.filter((one) => !isPruned(thread, one))) {
        if (inUse && !inUse.has(item.id) && item.series && newer.has(item.series))
          candidates.push({ project: index.project, post: post.id, item })
        else for (const { sha256 } of filesOfItem(item)) staying.add(sha256)
        if (!thread.untrusted) newer.add(item.series)
      }
    }
  }
  const sizes = new Map<string, number>()
  const versions = candidates.toReversed().filter(({ item }) => {
    const freed = filesOfItem(item).filter(({ sha256 }) => !staying.has(sha256))
    for (const { sha256, size } of freed) sizes.set(sha256, size)
    return freed.length > 0
  })
  return {
    versions,
    bytes: [...sizes.values()].reduce((sum, size) => sum + size, 0),
    sessions: await oldSessions(before, isChosen),
  }
}

export function targetsByProject({ versions, sessions }: Prunable): Map<string, Required<Targets>> {
  const targets = new Map<string, Required<Targets>>(
    [...sessions].map(([project, records]) => [project, { records, files: [] }]),
  )
  for (const { project, post, item } of versions) {
    const own = targets.get(project) ?? { records: [], files: [] }
    targets.set(project, own)
    own.files.push({ record: post, entries: filesOfItem(item).map(({ entry }) => nameFor(entry)) })
  }
  return targets
}
