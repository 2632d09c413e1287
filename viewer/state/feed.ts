import { batch, createSignal } from 'solid-js'
import { compareIds } from '../../schemas/ids.ts'
import { ALL_SCOPE, type FeedPage, type SitePost } from '../../schemas/site.ts'
import { loadData } from '../watcher/load-data.ts'
import { onStale, onWatcherMessage } from '../watcher/socket.ts'
import { mergePost } from './posts.ts'

/** A tab that is further behind than this starts again from the newest posts. */
const MOST_MISSED_POSTS = 200

export interface Feed {
  /** Newest first. A post stays after it leaves the scope, so that none vanishes as it is answered. */
  ids: () => string[]
  state: () => 'loading' | 'ready' | 'failed'
  hasOlder: () => boolean
  loadOlder: () => void
  reload: () => void
}

/** The posts of one scope, kept current. `onArrival` hears of each that is added after the first load. */
export function createFeed(scope: string, onArrival: (id: string) => void): Feed {
  const [ids, setIds] = createSignal<string[]>([])
  const [state, setState] = createSignal<ReturnType<Feed['state']>>('loading')
  const [next, setNext] = createSignal<string>()
  /** The oldest post that paging has reached. */
  let horizon: string | undefined
  let loads = Promise.resolve()

  const loadPage = (cursor: string): Promise<FeedPage> => loadData(`feed/${scope}/${cursor}`)
  const isPaged = (id: string): boolean => !next() || !horizon || compareIds(id, horizon) >= 0

  // One at a time, since each load continues from where the last one ended.
  function enqueue(load: () => Promise<void>): void {
    loads = loads.then(load).catch((error: unknown) => {
      console.warn(error)
      if (state() === 'loading') setState('failed')
    })
  }

  function add(posts: SitePost[]): void {
    posts.forEach(mergePost)
    setIds((known) => [...new Set([...known, ...posts.map(({ id }) => id)])].sort((a, b) => compareIds(b, a)))
  }

  function addArrivals(posts: SitePost[]): void {
    const known = new Set(ids())
    add(posts)
    for (const { id } of posts) if (!known.has(id)) onArrival(id)
  }

  function extend(page: FeedPage): void {
    batch(() => {
      add(page.posts)
      horizon = page.posts.at(-1)?.id ?? horizon
      setNext(page.next)
      setState('ready')
    })
  }

  async function refresh(id: string): Promise<void> {
    const post = await loadData(`post/${id}`)
    if (post) mergePost(post)
    else setIds((known) => known.filter((other) => other !== id))
  }

  async function catchUp(): Promise<void> {
    const shown = ids()
    const oldest = next() ? horizon : shown.at(-1)
    let page = await loadPage('latest')
    if (state() !== 'ready' || !oldest) return extend(page)
    const posts = [...page.posts]
    while (page.next && compareIds(posts.at(-1)?.id ?? oldest, oldest) > 0) {
      if (posts.length > shown.length + MOST_MISSED_POSTS) {
        setIds((known) => known.filter((id) => !shown.includes(id)))
        return extend({ posts, next: page.next })
      }
      page = await loadPage(page.next)
      posts.push(...page.posts)
    }
    batch(() => {
      addArrivals(posts.filter(({ id }) => isPaged(id)))
      if (!next()) extend(page)
    })
    const listed = new Set(posts.map(({ id }) => id))
    await Promise.all(shown.filter((id) => !listed.has(id)).map(refresh))
  }

  function loadOlder(): void {
    const cursor = next()
    enqueue(async () => {
      if (cursor && cursor === next()) extend(await loadPage(cursor))
    })
  }

  const reload = (): void => enqueue(catchUp)

  onStale(reload)
  onWatcherMessage((message) => {
    if (message.type !== 'post') return
    const { post } = message
    const belongs = scope === ALL_SCOPE || post.scopes.includes(scope)
    if (belongs && isPaged(post.id)) addArrivals([post])
    else mergePost(post)
  })
  reload()

  return { ids, state, hasOlder: () => next() !== undefined, loadOlder, reload }
}
