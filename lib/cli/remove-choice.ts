// From the arguments of `remove` to the records that are to go.
import { compareIds, ID_PREFIX } from '../../schemas/ids.ts'
import { addTo } from '../config/collections.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { ALL_POSTS, POSTS_ON_EDITS, type PostRow } from '../feed/filing.ts'
import { findProject, findTarget, matchSession, twoProjectsNamed } from '../feed/find.ts'
import { firstThreads, openAllFeeds, openFeed } from '../feed/queries.ts'
import type { Found } from '../feed/search.ts'
import type { Thread } from '../feed/thread.ts'
import { placeOf } from '../project/place.ts'
import { newestEdits } from '../sessions/edits/edits.ts'
import { ALL_EDITS, type EditRow } from '../sessions/edits/filing.ts'
import { openAllSessions } from '../sessions/filing.ts'
import { ALL_SESSIONS } from '../sessions/kept/filing.ts'
import { newestSessions } from '../sessions/kept/sessions.ts'
import { isEmptied, readCommits } from '../store/commits.ts'
import { newestFirst } from '../store/index/project-index.ts'
import { groupByProject, tipsUnder } from '../store/refs.ts'
import { ALL_ROOTS } from '../sync/ref-names.ts'
import type { Arguments } from './arguments.ts'

const LISTED_POSTS = 20

export interface Chosen {
  /** The ids of the roots of their threads, of kept sessions and of edits. */
  byProject: Map<string, string[]>
  posts: number
  newest: Thread[]
  /** Words to go before the count of posts. */
  what: string
  /** Sessions that are never to be kept again, each with a project to note that in. */
  sessions: Map<string, string>
  /** A session or a project was named, of which other machines may have more than this one knows. */
  isWhole?: true
}

/** The notes on an edit go with that edit. Otherwise a later note would bring back an id that is to stay removed. */
type FoundPost = Found & { edit?: string }

function chosenFrom(found: readonly FoundPost[], what = ''): Chosen {
  const posts = [...new Map(found.map((one) => [one.id, one])).values()].toSorted((a, b) =>
    compareIds(b.id, a.id),
  )
  const byProject = new Map<string, string[]>()
  for (const { index, id, edit } of posts) {
    addTo(byProject, index.project, id)
    if (edit) addTo(byProject, index.project, edit)
  }
  return {
    byProject,
    posts: posts.length,
    newest: firstThreads(posts, LISTED_POSTS, () => true),
    what,
    sessions: new Map(),
  }
}

async function namedPosts(typed: readonly string[]): Promise<FoundPost[]> {
  const { projectId } = placeOf(process.cwd())
  const found: FoundPost[] = []
  for (const name of typed) {
    const { id, thread, item } = await findTarget(name, projectId)
    if (id !== thread.post.id || item)
      throw new UserError(
        'usage',
        `${oneLine(name)} is part of the post ${thread.post.id}. Only a whole post can be removed, so name that.`,
      )
    found.push({ index: thread.index, id, edit: thread.post.edit?.id })
  }
  return found
}

async function wholeSessions(typed: readonly string[]): Promise<Chosen> {
  const [feeds, kept] = [await openAllFeeds(), await openAllSessions()]
  const rows = [
    ...newestFirst<PostRow>(feeds, ALL_POSTS),
    ...newestFirst<PostRow>(feeds, POSTS_ON_EDITS),
    ...newestFirst<EditRow>(kept, ALL_EDITS),
    ...newestFirst<string>(kept, ALL_SESSIONS),
  ].map(({ id, index, value }) => ({
    id,
    index,
    session: typeof value === 'string' ? value : (value.session ?? ''),
  }))
  const known = new Set(rows.map(({ session }) => session).filter(Boolean))
  const meant = typed.map((name) => {
    const match = matchSession(name, known)
    if (match) return match
    throw new UserError(
      'not-found',
      `The store holds nothing of a session "${oneLine(name)}". "dailies sessions" and "dailies log" name them.`,
    )
  })
  const own = rows.filter(({ session }) => meant.includes(session))
  const chosen = chosenFrom(own.filter(({ index }) => feeds.includes(index)))
  for (const { id, index, session } of own) {
    chosen.sessions.set(session, index.project)
    if (kept.includes(index)) addTo(chosen.byProject, index.project, id)
  }
  return { ...chosen, isWhole: true }
}

/** One that has only sessions or edits. Anything else is taken for an id. */
async function projectWithoutPosts(typed: string): Promise<string> {
  const [match, rival] = (await openAllSessions()).filter((index) => {
    const [[edit], [session]] = [newestEdits([index]), newestSessions([index])]
    return (edit?.project ?? session?.root.project) === typed
  })
  if (match && rival) throw twoProjectsNamed(typed, match.project, rival.project)
  return match?.project ?? typed
}

/** Taken from the commits, so that it covers sessions, and records that this release cannot read. */
async function wholeProject(typed: string): Promise<Chosen> {
  const here = placeOf(process.cwd())
  const named = await findProject(typed)
  const projectId =
    named?.projectId ?? (typed === here.project ? here.projectId : await projectWithoutPosts(typed))
  const commits = await readCommits(
    Object.values(groupByProject(tipsUnder(...ALL_ROOTS)).get(projectId) ?? {}),
  )
  const staying = [ID_PREFIX.removal, ID_PREFIX.alias, ID_PREFIX.omission].map((letter) => `${letter}_`)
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
  return { ...chosenFrom(posts, `all of ${oneLine(named?.project ?? typed)}, `), byProject, isWhole: true }
}

export async function chooseForRemoval(args: Arguments): Promise<Chosen> {
  const [project, sessions, posts] = [args.get('project'), args.all('session'), args.positionals]
  if (
    Number(project !== undefined) + Number(sessions.length > 0) + Number(posts.length > 0) !== 1 ||
    args.all('project').length > 1
  )
    throw args.misuse('Give posts, or one --project, or --session')
  if (project !== undefined) return wholeProject(project.trim())
  return sessions.length > 0 ? wholeSessions(sessions) : chosenFrom(await namedPosts(posts))
}
