// Showing a path again makes a new version. A record names only its series; the numbers are derived.
import { compareIds } from '../../schemas/ids.ts'
import type { Comment, Item, Post } from '../../schemas/records.ts'
import type { Version } from '../../schemas/views.ts'
import { nameFor } from '../config/digest.ts'
import { dayOf } from '../store/index/layout.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import {
  notesIn,
  notesOnPostsOf,
  postsInLane,
  redirectsOf,
  versionRowOf,
  versionsIn,
  type VersionRow,
} from './filing.ts'
import { notesOf, type Note } from './notes.ts'
import { readThreads, type Thread } from './thread.ts'
import { openFeed } from './queries.ts'

/** So that showing a file costs the same, however often it has been shown. */
const REMINDED_VERSIONS = 30

/** A digest, so that a path outside the project can have versions without being recorded. */
export function seriesForPath(group: string, path: string): string {
  return nameFor(`${group}\n${path}`)
}

function oldestFirst<T>(rows: Map<string, T>): [id: string, row: T][] {
  return [...rows].toSorted(([a], [b]) => compareIds(a, b))
}

/** `unfiled` is a post that the index may not have yet. */
export function versionsOf(index: ProjectIndex, series: string, unfiled?: Post): Version[] {
  const rows = index.filedUnder<VersionRow>(versionsIn(series))
  for (const item of unfiled?.items ?? [])
    if (unfiled && item.series === series) rows.set(item.id, versionRowOf(unfiled, item))
  return oldestFirst(rows).map(([item, [post, content]], position, all) => ({
    number: position + 1,
    post,
    item,
    unchanged: content === all[position - 1]?.[1][1] || undefined,
  }))
}

/** A file's number and that of the newest version, much sooner than `versionsOf` gives them. */
export function rankOf(
  index: ProjectIndex,
  { id, series }: Item,
): { number: number; newest: number } | undefined {
  const items = series ? index.idsFiledUnder(versionsIn(series)) : []
  if (!items.includes(id)) return undefined
  return { number: items.filter((other) => compareIds(other, id) <= 0).length, newest: items.length }
}

/** After `--revises`, a path goes on in the series that it was put in. */
function currentSeries(index: ProjectIndex, ownSeries: string): string {
  return oldestFirst(index.filedUnder<string>(redirectsOf(ownSeries))).at(-1)?.[1] ?? ownSeries
}

/** A path that is new to its group goes on from where it was under an earlier name of the branch or worktree. */
export function seriesToContinue(index: ProjectIndex, own: string, former: readonly string[]): string {
  const current = currentSeries(index, own)
  if (former.length === 0) return current
  const candidates = [current, ...former.map((one) => currentSeries(index, one))]
  return candidates.find((series) => index.idsFiledUnder(versionsIn(series)).length > 0) ?? current
}

/** The notes on the versions in the wanted posts, oldest first. */
export function notesInSeries(
  index: ProjectIndex,
  series: string,
  isWanted: (post: string) => boolean,
): { thread: Thread; note: Note }[] {
  const posts = oldestFirst(index.filedUnder<string>(notesIn(series))).map(([, post]) => post)
  return readThreads(index, [...new Set(posts)].filter(isWanted)).flatMap((thread) =>
    [...notesOf(thread).values()]
      .filter(({ record }) => record.series === series)
      .map((note) => ({ thread, note })),
  )
}

/** A note on a whole post is about each of its files. */
export function seriesOfNote({ post }: Thread, { item, series }: Comment): string[] {
  if (series) return [series]
  return item ? [] : post.items.flatMap((one) => one.series ?? [])
}

/** What is open on the latest earlier versions of a post's files, oldest first. */
export function openNotesBefore(index: ProjectIndex, post: Post, versionsBy: SeriesReader): Note[] {
  const series = new Set(post.items.flatMap((item) => item.series ?? []))
  const earlier = (one: string): string[] =>
    versionsBy(one)
      .filter((version) => version.post !== post.id)
      .slice(-REMINDED_VERSIONS)
      .map((version) => version.post)
  const posts = new Set([...series].flatMap(earlier))
  if (posts.size === 0) return []
  const keys = [...[...series].map(notesIn), ...[...new Set([...posts].map(dayOf))].map(notesOnPostsOf)]
  const noted = new Set(keys.flatMap((key) => [...index.filedUnder<string>(key).values()]))
  return readThreads(
    index,
    [...noted].filter((id) => posts.has(id)),
  )
    .flatMap((thread) => [...notesOf(thread).values()])
    .filter(
      ({ record, state }) => state === 'open' && (record.series ? series.has(record.series) : !record.item),
    )
    .toSorted((a, b) => compareIds(a.record.id, b.record.id))
}

/** Tells whether a series has a version in the lane of these names. */
export function laneMembership(index: ProjectIndex, names: readonly string[]): (series: string) => boolean {
  const postsByDay = new Map<string, Set<string>>()
  const known = new Map<string, boolean>()
  const isInLane = ({ post }: Version): boolean => {
    const day = dayOf(post)
    const posts =
      postsByDay.get(day) ??
      new Set(names.flatMap((lane) => index.listedOn(postsInLane(lane), day)).map(({ id }) => id))
    postsByDay.set(day, posts)
    return posts.has(post)
  }
  return (series) => {
    const isMember = known.get(series) ?? versionsOf(index, series).some(isInLane)
    known.set(series, isMember)
    return isMember
  }
}

export type VersionFinder = (item: Item) => Version | undefined

export type SeriesReader = (series: string) => Version[]

/** Reads each series once, however many of its versions are asked for. */
export function seriesReader(index: ProjectIndex, unfiled?: Post): SeriesReader {
  const known = new Map<string, Version[]>()
  return (series) => {
    const versions = known.get(series) ?? versionsOf(index, series, unfiled)
    known.set(series, versions)
    return versions
  }
}

export function versionFinder(versionsBy: SeriesReader): VersionFinder {
  const known = new Map<string, Version>()
  return ({ id, series }) => {
    if (series && !known.has(id)) for (const version of versionsBy(series)) known.set(version.item, version)
    return known.get(id)
  }
}

/** For threads of any projects. */
export async function versionFinders(threads: readonly Thread[]): Promise<(thread: Thread) => VersionFinder> {
  const finders = new Map<string, VersionFinder>()
  for (const projectId of new Set(threads.map((thread) => thread.projectId)))
    finders.set(projectId, versionFinder(seriesReader(await openFeed(projectId))))
  return ({ projectId }) => finders.get(projectId) ?? (() => undefined)
}
