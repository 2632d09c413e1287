// Where the feed's records go in the store's index.
import type { AnyRecord, Correction, Item, Post, Response } from '../../schemas/records.ts'
import { isSessionRecord } from '../../schemas/kinds.ts'
import { searchable } from '../../schemas/search.ts'
import { nameFor } from '../config/digest.ts'
import { oneLine } from '../config/plain-text.ts'
import { dayOf } from '../store/index/layout.ts'
import type { Filing, IndexPlan } from '../store/index/project-index.ts'
import { FEED } from '../store/refs.ts'
import { devlogItemsOf } from './devlog.ts'
import type { Tree } from '../store/read-object.ts'
import { withHistory } from './history-rows.ts'
import { headline, isFeedback } from './thread.ts'

/** Devlog entries too. */
export const ALL_POSTS = 'posts'
/** The posts that hold notes on edits. They are in no other list, and have the same rows. */
export const POSTS_ON_EDITS = 'posts-on-edits'
/** Devlog entries, with the same rows. */
export const DEVLOG_ENTRIES = 'devlog'
export const ALL_FEEDBACK = 'feedback'

/** Marks: feedback without a receipt, and questions without an answer. */
export const UNDELIVERED = 'undelivered'
export const UNANSWERED = 'unanswered'

/** What `ALL_POSTS` holds of each post: enough to count and to label, without reading threads. */
export type PostRow = Pick<Post, 'project' | 'lane' | 'issue' | 'session'> & {
  headline: string
  isEntry?: true
}

export const postsInLane = (lane: string): string => `posts in ${lane}`
export const feedbackInLane = (lane: string): string => `feedback in ${lane}`
/** A group's devlog entries are listed apart from its other posts. */
export const postsInGroup = (group: string): string => `group ${group}`
export const entriesInGroup = (group: string): string => `devlog in ${group}`

export const versionsIn = (series: string): string => `versions ${series}`
export const notesIn = (series: string): string => `notes ${series}`
export const removalsBy = (author: string): string => `removals by ${author}`
export const ALIASES = 'aliases'
/** Devlog entries that were corrected or retracted, whose rows in the lists may no longer hold. */
export const REVISED_ENTRIES = 'revised-entries'
export const snapshotsOf = (issue: string): string => `issue ${issue.toUpperCase()}`
export const redirectsOf = (series: string): string => `redirects ${series}`

export type VersionRow = [post: string, content: string]

export function versionRowOf(post: Post, { sha256, sideFiles = [], fps }: Item): VersionRow {
  return [
    post.id,
    nameFor([sha256, fps, ...sideFiles.map((file) => file.path + file.sha256).toSorted()].join()),
  ]
}

function fileVersion(post: Post, item: Item): NonNullable<Filing['keys']> {
  const { id, series, ownSeries } = item
  if (!series) return []
  const version: [string, string, VersionRow] = [versionsIn(series), id, versionRowOf(post, item)]
  return ownSeries ? [version, [redirectsOf(ownSeries), id, series]] : [version]
}

/** The post's issue or lane, then its session within that. */
export function groupsOf({ issue, lane, session }: Pick<Post, 'lane' | 'issue' | 'session'>): string[] {
  const work = issue ? `issue ${issue.toUpperCase()}` : `lane ${lane}`
  return session ? [nameFor(work), nameFor(`${work}\n${session}`)] : [nameFor(work)]
}

export interface Mark {
  post: string
  /** Digests, so that a hook can pass over other worktrees' marks without reading their threads. */
  lane: string
  session: string
  /** The feedback's id, or a digest of the question's. */
  subject: string
}

function markOf({ id, about = id, lane, session = '' }: Post | Response, subject: string): string {
  return [about, nameFor(lane), nameFor(session), subject].join('.')
}

export function parseMark(name: string): Mark {
  const [post = '', lane = '', session = '', subject = ''] = name.split('.')
  return { post, lane, session, subject }
}

export function rowOf(post: Post): PostRow {
  const { project, lane, issue, session } = post
  return {
    project,
    lane,
    issue,
    session,
    headline: oneLine(headline(post), 80),
    isEntry: post.devlog && true,
  }
}

function filePost(post: Post): Filing {
  if (post.edit) return { ids: [post.id], lists: [[POSTS_ON_EDITS, rowOf(post)]] }
  const lists = [postsInLane(post.lane), ...groupsOf(post).map(post.devlog ? entriesInGroup : postsInGroup)]
  return {
    ids: [post.id, ...post.items.map(({ id }) => id)],
    entries: post.items.map(({ entry }) => entry),
    keys: post.items.flatMap((item) => fileVersion(post, item)),
    lists: [
      [ALL_POSTS, rowOf(post)],
      ...(post.devlog ? [[DEVLOG_ENTRIES, rowOf(post)] as [string, PostRow]] : []),
      ...lists.map((list): [string, number] => [list, 0]),
    ],
    opens: post.questions.map(({ id }) => [UNANSWERED, markOf(post, nameFor(id))]),
  }
}

/** A note on a whole post names no series, so it is filed by the day of its post. */
export const notesOnPostsOf = (day: string): string => `notes-on-posts ${day}`

function fileCorrection(record: Correction): Filing {
  const { id, about, issue, lane, session } = record
  const items = devlogItemsOf(record)
  const groups = issue === undefined ? [] : groupsOf({ issue, lane, session })
  return {
    ids: [id, ...items.map((item) => item.id)],
    entries: items.map(({ entry }) => entry),
    keys: [[REVISED_ENTRIES, about, 0]],
    lists: groups.map((group) => [entriesInGroup(group), 0, about]),
  }
}

function fileResponse(record: Response): Filing {
  if (record.kind === 'receipt')
    return { closes: record.feedback.map((id) => [UNDELIVERED, markOf(record, id)]) }
  if (record.kind === 'correction') return fileCorrection(record)
  const filing: Filing = { ids: [record.id] }
  if (record.kind === 'retraction') filing.keys = [[REVISED_ENTRIES, record.about, 0]]
  if (record.kind === 'answer') filing.closes = [[UNANSWERED, markOf(record, nameFor(record.question))]]
  if (record.kind === 'comment') {
    const key = record.series ? notesIn(record.series) : notesOnPostsOf(dayOf(record.about))
    filing.keys = [[key, record.id, record.about]]
  }
  if (isFeedback(record)) {
    filing.lists = [ALL_FEEDBACK, feedbackInLane(record.lane)].map((list) => [list, record.about])
    filing.opens = [[UNDELIVERED, markOf(record, record.id)]]
  }
  return filing
}

/** What a search looks through. */
export function searchTextOf(record: AnyRecord): string {
  if (record.kind === 'correction') {
    const { title, issue, text, sections = {} } = record
    const names = devlogItemsOf(record).map(({ name }) => name)
    return searchable([title, issue, text, ...Object.values(sections), ...names].join(' '))
  }
  if (record.kind !== 'post') return searchable(record.text)
  const { title, text, tags, project, lane, branch, issue, items, questions, devlog } = record
  const asked = questions.flatMap((question) => [
    question.text,
    question.why,
    ...question.options.flatMap(({ label, body }) => [label, body]),
  ])
  return searchable(
    [
      ...new Set([
        title,
        text,
        ...tags,
        project,
        lane,
        branch,
        issue,
        ...items.map(({ name }) => name),
        ...asked,
        devlog?.branch,
        ...Object.values(devlog?.sections ?? {}),
        ...(devlog?.commits.map(({ sha, subject }) => `${sha} ${subject}`) ?? []),
      ]),
    ].join(' '),
  )
}

function fileRecord(record: AnyRecord, folder: Tree): Filing | undefined {
  if (isSessionRecord(record)) return undefined
  if (record.kind === 'removal') return { keys: [[removalsBy(record.author), record.id, 0]] }
  if (record.kind === 'issue') return { keys: [[snapshotsOf(record.key), record.id, 0]] }
  if (record.kind === 'alias') return { keys: [[ALIASES, record.id, record]] }
  const filing = record.kind === 'post' ? filePost(record) : fileResponse(record)
  return withHistory(record, folder, { ...filing, text: searchTextOf(record) })
}

export const FEED_PLAN: IndexPlan = { stream: FEED, version: 7, file: fileRecord }
