// From the arguments of `remove` to the records that are to go.
import { compareIds, ID_PREFIX } from '../../schemas/ids.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { ALL_POSTS, type PostRow } from '../feed/filing.ts'
import { findProject, findTarget, matchSession } from '../feed/find.ts'
import { firstThreads, openAllFeeds, openFeed } from '../feed/queries.ts'
import type { Found } from '../feed/search.ts'
import type { Thread } from '../feed/thread.ts'
import { placeOf } from '../project/place.ts'
import { isEmptied, readCommits } from '../store/commits.ts'
import { newestFirst } from '../store/index/project-index.ts'
import { groupByProject, tipsUnder } from '../store/refs.ts'
import { ALL_ROOTS } from '../sync/ref-names.ts'
import type { Arguments } from './arguments.ts'

const LISTED_POSTS = 20

export interface Chosen {
  /** The ids of the roots of their threads. */
  byProject: Map<string, string[]>
  posts: number
  newest: Thread[]
  /** Words to go before the count of posts. */
  what: string
}

function chosenFrom(found: readonly Found[], what = ''): Chosen {
  const posts = [...new Map(found.map((one) => [one.id, one])).values()].toSorted((a, b) =>
    compareIds(b.id, a.id),
  )
  const byProject = new Map<string, string[]>()
  for (const { index, id } of posts) {
    if (!byProject.get(index.project)?.push(id)) byProject.set(index.project, [id])
  }
  return { byProject, posts: posts.length, newest: firstThreads(posts, LISTED_POSTS, () => true), what }
}

async function namedPosts(typed: readonly string[]): Promise<Found[]> {
  const { projectId } = placeOf(process.cwd())
  const found: Found[] = []
  for (const name of typed) {
    const { id, thread, item } = await findTarget(name, projectId)
    if (id !== thread.post.id || item)
      throw new UserError(
        'usage',
        `${oneLine(name)} is part of the post ${thread.post.id}. Only a whole post can be removed, so name that.`,
      )
    found.push({ index: thread.index, id })
  }
  return found
}

async function postsOfSessions(typed: readonly string[]): Promise<Found[]> {
  const rows = [...newestFirst<PostRow>(await openAllFeeds(), ALL_POSTS)]
  const sessions = [...new Set(rows.flatMap(({ value }) => value.session ?? []))]
  const meant = typed.map((name) => {
    const match = matchSession(name, sessions)
    if (!match)
      throw new UserError(
        'not-found',
        `No post is of the session "${oneLine(name)}". "dailies log" names each post’s.`,
      )
    return match
  })
  return rows.filter(({ value }) => meant.includes(value.session ?? ''))
}

/** Taken from the commits, so that it covers sessions, and records that this release cannot read. */
async function wholeProject(typed: string): Promise<Chosen> {
  const here = placeOf(process.cwd())
  const named = await findProject(typed)
  const projectId = named?.projectId ?? (typed === here.project ? here.projectId : '')
  const commits = await readCommits(
    Object.values(groupByProject(tipsUnder(...ALL_ROOTS)).get(projectId) ?? {}),
  )
  const staying = [ID_PREFIX.removal, ID_PREFIX.alias].map((letter) => `${letter}_`)
  const roots = commits.flatMap((commit) => {
    const root = commit.about ?? commit.record
    return root && !isEmptied(commit) && !staying.includes(root.slice(0, 2)) ? [root] : []
  })
  if (roots.length === 0)
    throw new UserError(
      'not-found',
      `The store holds nothing of a project "${oneLine(typed)}". "dailies status" names them.`,
    )
  const posts = [...newestFirst([await openFeed(projectId)], ALL_POSTS)]
  const byProject = new Map([[projectId, [...new Set([...roots, ...posts.map(({ id }) => id)])]]])
  return { ...chosenFrom(posts, `all of ${oneLine(named?.project ?? typed)}, `), byProject }
}

export async function chooseForRemoval(args: Arguments): Promise<Chosen> {
  const [project, sessions, posts] = [args.get('project'), args.all('session'), args.positionals]
  if (
    Number(project !== undefined) + Number(sessions.length > 0) + Number(posts.length > 0) !== 1 ||
    args.all('project').length > 1
  )
    throw args.misuse('Give posts, or one --project, or --session')
  if (project !== undefined) return wholeProject(project.trim())
  return chosenFrom(await (sessions.length > 0 ? postsOfSessions(sessions) : namedPosts(posts)))
}
