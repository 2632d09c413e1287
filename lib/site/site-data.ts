// The site's data files, made from the index as they are asked for.
import type { ReviewProgress } from '../../schemas/live.ts'
import { compareIds, ID_PATTERN } from '../../schemas/ids.ts'
import {
  ALL_SCOPE,
  DATA_CALLBACK,
  DEVLOG_OF,
  WAITING_SCOPE,
  type FeedPage,
  type Overview,
  type ScopeDetail,
  type ScopeNode,
  type SitePost,
} from '../../schemas/site.ts'
import {
  ALL_POSTS,
  DEVLOG_ENTRIES,
  entriesInGroup,
  groupsOf,
  parseMark,
  postsInGroup,
  UNANSWERED,
  type PostRow,
} from '../feed/filing.ts'
import { firstThreads, openAllFeeds, openFeed } from '../feed/queries.ts'
import { postsMatching, type Found } from '../feed/search.ts'
import { readThreads, type Thread } from '../feed/thread.ts'
import { newestFirst, type ProjectIndex } from '../store/index/project-index.ts'
import { overviewOf, ProjectOverview, scopesUnder } from './overview.ts'
import { parseScope, sitePostOf, waitingQuestions, type Addresses } from './site-post.ts'
import { versionFinders } from '../feed/versions.ts'
import { editOfPost } from '../../schemas/site-edits.ts'
import { emptyThreadOn } from '../feed/edit-post.ts'
import type { EditData } from './edits/edit-data.ts'
import { findEdit } from './edits/stored-edits.ts'
import { countEdits } from './edits/scope-rows.ts'
import { AddedRows } from './added-rows.ts'
import { ClaimData } from './claims/claim-data.ts'
import { behindOf, firstRecorded } from './devlog-data.ts'
import { issueOfScope, IssueTitles } from './issue-data.ts'
import { seriesOf } from './series-data.ts'

export const PAGE_POSTS = 20
export const FIRST_CURSOR = 'latest'

export function dataScript(name: string, value: unknown): string {
  // A string parses faster than a literal, and keeps a key such as "__proto__" a plain key.
  return `${DATA_CALLBACK}(${JSON.stringify(name)},JSON.parse(${JSON.stringify(JSON.stringify(value))}))\n`
}

/** Takes one post more than a page holds, if there is one, to know whether another page follows. */
export function pageOf(posts: readonly SitePost[]): FeedPage {
  return {
    posts: posts.slice(0, PAGE_POSTS),
    next: posts.length > PAGE_POSTS ? posts[PAGE_POSTS - 1]?.id : undefined,
  }
}

function* waitingPosts(
  indexes: readonly ProjectIndex[],
  query: string,
  before: string | undefined,
): Generator<Found> {
  const marked = indexes.flatMap((index) =>
    [...new Set(index.marks(UNANSWERED).map((mark) => parseMark(mark).post))].map((id) => ({ index, id })),
  )
  const ids = new Set(marked.map(({ id }) => id))
  const candidates = query
    ? postsMatching(indexes, ALL_POSTS, query, before)
    : marked
        .filter(({ id }) => !before || compareIds(id, before) < 0)
        .toSorted((a, b) => compareIds(b.id, a.id))
  for (const found of candidates) {
    if (
      ids.has(found.id) &&
      readThreads(found.index, [found.id]).some((thread) => waitingQuestions(thread) > 0)
    )
      yield found
  }
}

/** Passes over them by their rows, so that a long run of entries costs the feed no thread. */
function* withoutEntries(rows: Iterable<Found & { value?: PostRow | 0 }>): Generator<Found> {
  for (const row of rows) if (!(row.value && row.value.isEntry)) yield row
}

/** One thread more than a page holds, if there are so many. */
async function threadsIn(key: string, query: string, before: string | undefined): Promise<Thread[]> {
  const first = (found: Iterable<Found>, belongs?: (thread: Thread) => boolean): Thread[] =>
    firstThreads(found, PAGE_POSTS + 1, belongs)
  if (key === WAITING_SCOPE) return first(waitingPosts(await openAllFeeds(), query, before))
  const isDevlog = key.startsWith(DEVLOG_OF)
  const scope = isDevlog ? key.slice(DEVLOG_OF.length) : key
  const { projectId, group } = parseScope(scope) ?? {}
  if (!projectId) return []
  const indexes = scope === ALL_SCOPE ? await openAllFeeds() : [await openFeed(projectId)]
  const [all, inGroup] = isDevlog ? [DEVLOG_ENTRIES, entriesInGroup] : [ALL_POSTS, postsInGroup]
  const list = group ? inGroup(group) : all
  const found = query
    ? postsMatching(indexes, list, query, before)
    : newestFirst<PostRow | 0>(indexes, list, before)
  return first(
    isDevlog ? found : withoutEntries(found),
    ({ post, retraction }) =>
      !retraction &&
      !post.edit &&
      Boolean(post.devlog) === isDevlog &&
      (!group || groupsOf(post).includes(group)),
  )
}

/** An edit counts as having a post from the start, so that a draft on it is not taken for an orphan. */
async function threadNamed(id: string): Promise<Thread | undefined> {
  const [thread] = (await openAllFeeds()).flatMap((index) => readThreads(index, [id]))
  const stored = thread ? undefined : await findEdit(editOfPost(id))
  return stored ? emptyThreadOn(stored.projectId, stored.edit) : thread
}

export class SiteData {
  readonly edits: EditData
  readonly claims: ClaimData
  readonly issueTitles = new IssueTitles()
  private readonly addresses: Addresses
  private readonly reviews?: () => ReviewProgress[]
  private readonly overviews = new Map<string, Promise<ProjectOverview>>()

  constructor(addresses: Addresses, edits: EditData, reviews?: () => ReviewProgress[]) {
    this.reviews = reviews
    this.edits = edits
    this.claims = new ClaimData(edits)
    this.addresses = addresses
  }

  async posts(threads: readonly Thread[]): Promise<SitePost[]> {
    const finders = await versionFinders(threads)
    const editsBefore = this.edits.before(threads)
    return threads.map((thread, position) => ({
      ...sitePostOf(thread, this.addresses, finders(thread)),
      ...(thread.post.devlog
        ? { behind: behindOf(thread), recorded: firstRecorded(thread, this.addresses) }
        : { editsBefore: editsBefore[position] }),
    }))
  }

  /** Undefined when there is no data file of that name. */
  async script(name: string, query: string): Promise<string | undefined> {
    const value = await this.value(name, query)
    return value === undefined ? undefined : dataScript(name, value)
  }

  async overview(): Promise<Overview> {
    const { projects } = overviewOf(await this.nodes())
    for (const project of projects)
      project.children = await this.issueTitles.addTo(project.key, project.children)
    return { projects }
  }

  async askingSessions(): Promise<Set<string>> {
    return new Set((await this.projectOverviews()).flatMap((overview) => overview.askingSessions()))
  }

  /** Without `changed`, whatever was derived from the project is dropped. */
  async update(projectId: string, changed?: readonly Thread[]): Promise<void> {
    if (!changed) this.issueTitles.forget()
    if (changed) (await this.overviews.get(projectId))?.update(await openFeed(projectId), changed)
    else this.overviews.delete(projectId)
  }

  private async projectOverviews(): Promise<ProjectOverview[]> {
    const overviews = (await openAllFeeds()).map((index) => {
      const overview = this.overviews.get(index.project) ?? ProjectOverview.of(index)
      this.overviews.set(index.project, overview)
      overview.catch(() => this.overviews.delete(index.project))
      return overview
    })
    return Promise.all(overviews)
  }

  private async nodes(): Promise<ScopeNode[]> {
    const ofPosts = (await this.projectOverviews()).flatMap((overview) => overview.nodes())
    const rows = new AddedRows(ofPosts)
    countEdits(rows, this.edits.catalog.origins())
    this.claims.countInto(rows)
    return rows.projects()
  }

  private async scope(key: string): Promise<ScopeDetail | null> {
    const nodes = await this.nodes()
    for (const [candidate, detail] of scopesUnder(nodes.filter((node) => key.startsWith(node.key)))) {
      if (candidate !== key) continue
      const { path, children } = detail()
      const titled = (rows: ScopeNode[]): Promise<ScopeNode[]> =>
        this.issueTitles.addTo(path[0]?.key ?? key, rows)
      return { path: await titled(path), children: await titled(children) }
    }
    return null
  }

  private async value(name: string, query: string): Promise<unknown> {
    if (name === 'overview') return this.overview()
    const [kind = '', key = '', cursor = ''] = name.split('/')
    if (kind === 'scope') return this.scope(key)
    if (kind === 'issue') return issueOfScope(key)
    if (kind === 'changes' && /^\d+$/.test(cursor))
      return this.edits.window(key, Number(cursor), new URLSearchParams(query))
    if (kind === 'claims' && /^\d+$/.test(cursor))
      return this.claims.list(key, Number(cursor), new URLSearchParams(query))
    if (kind === 'statements') return this.claims.statements(key, cursor)
    if (kind === 'series' && parseScope(key)) return seriesOf(await openFeed(key), cursor, this.addresses)
    if (kind === 'post') {
      const thread = ID_PATTERN.test(key) && (await threadNamed(key))
      return thread ? (await this.posts([thread]))[0] : null
    }
    if (!['feed', 'search'].includes(kind) || !(cursor === FIRST_CURSOR || ID_PATTERN.test(cursor)))
      return undefined
    const threads = await threadsIn(
      key,
      kind === 'search' ? query.trim() : '',
      cursor === FIRST_CURSOR ? undefined : cursor,
    )
    const reviews = cursor === FIRST_CURSOR ? this.reviews?.() : undefined
    return { ...pageOf(await this.posts(threads)), ...(reviews?.length && { reviews }) }
  }
}
