// The site's data files, made from the index as they are asked for.
import { compareIds, ID_PATTERN } from '../../schemas/ids.ts'
import {
  ALL_SCOPE,
  DATA_CALLBACK,
  WAITING_SCOPE,
  type FeedPage,
  type Overview,
  type SitePost,
} from '../../schemas/site.ts'
import { ALL_POSTS, parseMark, postsInGroup, UNANSWERED } from '../feed/filing.ts'
import { newestThreads, openAllFeeds, openFeed, threadsOf } from '../feed/queries.ts'
import { openQuestions, readThreads, type Thread } from '../feed/thread.ts'
import { overviewOf, ProjectOverview } from './overview.ts'
import { parseScope, sitePostOf, type MediaUrl } from './site-post.ts'

const PAGE_POSTS = 20

async function waitingThreads(limit: number, before: string | undefined): Promise<Thread[]> {
  const posts = (await openAllFeeds())
    .flatMap((index) =>
      [...new Set(index.marks(UNANSWERED).map((mark) => parseMark(mark).post))].map((id) => ({ index, id })),
    )
    .filter(({ id }) => !before || compareIds(id, before) < 0)
    .toSorted((a, b) => compareIds(b.id, a.id))
  const open: Thread[] = []
  for (const post of posts) {
    const thread = threadsOf([post]).get(post.id)
    if (thread && openQuestions(thread).length > 0 && open.push(thread) === limit) break
  }
  return open
}

async function threadsIn(scope: string, limit: number, before: string | undefined): Promise<Thread[]> {
  if (scope === WAITING_SCOPE) return waitingThreads(limit, before)
  if (scope === ALL_SCOPE) return newestThreads(await openAllFeeds(), ALL_POSTS, limit, before)
  const parsed = parseScope(scope)
  if (!parsed) return []
  const list = parsed.group ? postsInGroup(parsed.group) : ALL_POSTS
  return newestThreads([await openFeed(parsed.projectId)], list, limit, before)
}

export class SiteData {
  private readonly mediaUrl: MediaUrl
  private readonly overviews = new Map<string, Promise<ProjectOverview>>()

  constructor(mediaUrl: MediaUrl) {
    this.mediaUrl = mediaUrl
  }

  post(thread: Thread): SitePost {
    return sitePostOf(thread, this.mediaUrl)
  }

  /** Undefined when there is no data file of that name. */
  async script(name: string): Promise<string | undefined> {
    const value = await this.value(name)
    // A string parses faster than a literal, and keeps a key such as "__proto__" a plain key.
    const json = JSON.stringify(JSON.stringify(value))
    return value === undefined ? undefined : `${DATA_CALLBACK}(${JSON.stringify(name)},JSON.parse(${json}))\n`
  }

  async overview(): Promise<Overview> {
    return overviewOf(await this.projectOverviews())
  }

  async askingSessions(): Promise<Set<string>> {
    return new Set((await this.projectOverviews()).flatMap((overview) => overview.askingSessions()))
  }

  /** Without `changed`, whatever was derived from the project is dropped. */
  async update(projectId: string, changed?: readonly Thread[]): Promise<void> {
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

  private async value(name: string): Promise<Overview | FeedPage | SitePost | null | undefined> {
    if (name === 'overview') return this.overview()
    const [kind, key = '', cursor = ''] = name.split('/')
    if (kind === 'post') {
      const [thread] = ID_PATTERN.test(key)
        ? (await openAllFeeds()).flatMap((index) => readThreads(index, [key]))
        : []
      return thread ? this.post(thread) : null
    }
    if (kind !== 'feed' || !(cursor === 'latest' || ID_PATTERN.test(cursor))) return undefined
    const threads = await threadsIn(key, PAGE_POSTS + 1, cursor === 'latest' ? undefined : cursor)
    const posts = threads.slice(0, PAGE_POSTS).map((thread) => this.post(thread))
    return { posts, next: threads.length > PAGE_POSTS ? posts.at(-1)?.id : undefined }
  }
}
