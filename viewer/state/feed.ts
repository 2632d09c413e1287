import { batch, type Component, createSignal, onCleanup } from 'solid-js'
import { compareIds } from '../../schemas/ids.ts'
import type { FeedPage, SitePost } from '../../schemas/site.ts'
import type { FeedLook } from '../feed/look.ts'
import { prepareToShow } from '../deferred/load.tsx'
import { replaceRoute, route } from '../route.ts'
import { loadData } from '../watcher/load-data.ts'
import { isExport } from '../watcher/mode.ts'
import { onStale, onWatcherMessage } from '../watcher/socket.ts'
import { covers, idsAround, isListed, type Outline, positionIn, type Sight, withIds } from './feed-outline.ts'
import { type FeedSubject, FIRST_CURSOR, loadPage, scopeKeyOf } from './feed-pages.ts'
import { forgetUnheldPosts, holdPosts, mergePost, postById, updatePost } from './posts.ts'

/** In posts from the screen. The steps between them keep each scroll from costing a load. */
const REACH = { needed: 12, loaded: 28, held: 40 }
/** A tab that is further behind than this does not fetch what lies between. */
const MOST_MISSED_POSTS = 200

export interface FeedStart {
  /** What an earlier feed of the same subject knew. */
  outline?: Outline
  sight?: Sight
  /** A post to show, however far back it is. */
  linked?: string
}

export interface Feed extends FeedSubject {
  look?: FeedLook
  /** What stands above its posts. */
  Header?: Component
  outline: () => Outline
  sight: () => Sight | undefined
  /** `linkMissing` is ready too, but without the linked post. */
  state: () => 'loading' | 'ready' | 'linkMissing' | 'failed'
  /** How many posts came after the first load, and have not been scrolled to. */
  unseen: () => number
  /** Settles when the first posts are there, or have failed to come. */
  opened: Promise<void>
  /** Loads what is near these posts and forgets what is far, apart from the `pinned`. */
  attend: (sight: Sight, pinned: string[], isUnreached: (id: string) => boolean) => void
  loadOlder: () => void
  reload: () => void
}

/** The posts of one scope or search, kept current. Only those near the screen are in memory. */
export function createFeed(subject: FeedSubject, start: FeedStart): Feed {
  const [outline, setOutline] = createSignal<Outline>(start.outline ?? { ids: [] })
  const [sight, setSight] = createSignal(start.sight, { equals: (a, b) => String(a) === String(b) })
  const [state, setState] = createSignal<ReturnType<Feed['state']>>('loading')
  const [unseen, setUnseen] = createSignal(0)
  let arrivals: string[] = []
  /** Posts that were loaded since this tab last missed changes. */
  let upToDate = new Set<string>()
  /** The newest post from before a break in the link, until what came meanwhile has been fetched. */
  let lastBeforeGap = start.outline?.ids[0]
  let gaps = 0
  let pinned: string[] = []
  /** Pushes that came during a load, whose reply may be older than they are. */
  let overheard: SitePost[] | undefined
  let loads = Promise.resolve()
  let isSearchDue = false
  let disposed = false

  const near = (reach: number): string[] => idsAround(outline().ids, sight(), reach)
  const held = (): string[] => [...near(REACH.held), ...pinned]
  const isWanting = (id: string): boolean => !upToDate.has(id) || !postById(id)
  const isOpen = (): boolean => state() !== 'loading' && state() !== 'failed'
  const isInScope = ({ scopes }: SitePost): boolean => scopes.includes(scopeKeyOf(subject))
  /** An entry that was retracted, or moved to another issue. One that the address names stays, and says so. */
  const hasLeft = (post: SitePost): boolean => !!post.devlog && !isInScope(post) && post.id !== route().post
  const drop = (id: string): void => add([], { ids: outline().ids.filter((other) => other !== id) })

  async function pageAt(cursor: string): Promise<FeedPage> {
    const page = await loadPage(subject, cursor, Boolean(outline().ceiling))
    await prepareToShow(page.posts)
    return page
  }

  // One at a time, since each load continues from where the last one ended.
  function enqueue(load: () => Promise<void>): Promise<void> {
    return (loads = loads.then(async () => {
      if (disposed) return
      const pushes: SitePost[] = (overheard = [])
      try {
        await load()
      } catch (error) {
        console.warn(error)
        if (!isOpen()) setState('failed')
      }
      overheard = undefined
      if (!disposed) pushes.forEach(hear)
    }))
  }

  function add(posts: SitePost[], change?: Partial<Outline>): void {
    const ids = posts.map(({ id }) => id)
    batch(() => {
      posts.forEach(mergePost)
      setOutline((known) => ({ ...known, ...change, ids: withIds(change?.ids ?? known.ids, ids) }))
    })
    upToDate = new Set([...ids, ...held().filter((id) => upToDate.has(id))])
    forgetUnheldPosts()
  }

  function addArrivals(posts: SitePost[]): void {
    const fitting = posts.filter(({ id }) => covers(outline(), id))
    arrivals.push(...fitting.map(({ id }) => id).filter((id) => !isListed(outline().ids, id)))
    add(fitting)
  }

  /** Only the watcher knows what matches. */
  function searchAgain(): void {
    if (isSearchDue) return
    isSearchDue = true
    void enqueue(async () => {
      isSearchDue = false
      addArrivals((await pageAt(FIRST_CURSOR)).posts)
    })
  }

  function hear(post: SitePost): void {
    overheard?.push(post)
    if (isOpen() && isInScope(post)) {
      if (!subject.query) addArrivals([post])
      else if (!isListed(outline().ids, post.id)) searchAgain()
    }
    if (hasLeft(post)) drop(post.id)
    updatePost(post)
  }

  async function refresh(id: string): Promise<void> {
    const post = await loadData(`post/${id}`)
    if (post && !hasLeft(post)) return add([post])
    batch(() => {
      drop(id)
      if (id === route().post) setState('linkMissing')
    })
  }

  async function refill(): Promise<void> {
    const wanting = (): string[] => near(REACH.loaded).filter(isWanting)
    // An export has no page at any cursor but its own, and reads single posts from the disk.
    for (const id of isExport ? [] : wanting()) {
      if (!wanting().includes(id)) continue
      const { ids, ceiling } = outline()
      const cursor = ids[positionIn(ids, id) - 1] ?? (ceiling ? undefined : FIRST_CURSOR)
      const posts = cursor ? (await pageAt(cursor)).posts : []
      add(posts.filter((post) => covers(outline(), post.id)))
      // It has left the scope, or the store.
      if (!posts.some((post) => post.id === id)) await refresh(id)
    }
    await Promise.all([...wanting(), ...pinned.filter(isWanting)].map(refresh))
  }

  /** Someone who has scrolled down keeps their place, and is offered the newest posts. */
  function skipGap(first: FeedPage, newest: string): void {
    if ((sight()?.[0] ?? newest) === newest) return add(first.posts, { ids: [], next: first.next })
    add([], { ids: outline().ids.filter((id) => compareIds(id, newest) <= 0), ceiling: newest })
  }

  async function fetchMissed(): Promise<void> {
    const first = await pageAt(FIRST_CURSOR)
    const newest = lastBeforeGap
    if (!newest) return add(first.posts, { next: first.next })
    const posts = [...first.posts]
    let { next } = first
    while (next && compareIds(next, newest) > 0) {
      if (posts.length >= MOST_MISSED_POSTS) return skipGap(first, newest)
      const page = await pageAt(next)
      posts.push(...page.posts)
      next = page.next
    }
    addArrivals(posts)
    // A feed that had reached its end may have gained older posts.
    if (!outline().next && next && next === outline().ids.at(-1)) add([], { next })
  }

  async function catchUp(): Promise<void> {
    const gapsBefore = gaps
    if (!isExport && !subject.query && !outline().ceiling) await fetchMissed()
    // If the link broke again meanwhile, the next load must reach as far back.
    if (gaps === gapsBefore) lastBeforeGap = undefined
    await refill()
  }

  async function open(): Promise<void> {
    const { linked } = start
    if (start.outline) await catchUp()
    else {
      const { posts, next } = await pageAt(FIRST_CURSOR)
      add(posts, { next })
    }
    if (linked && !isListed(outline().ids, linked)) {
      const post = await loadData(`post/${linked}`)
      if (!post) return void setState('linkMissing')
      if (post.edit) return replaceRoute({ scope: subject.scope, tab: 'changes', edit: post.edit.id })
      if (Boolean(post.devlog) !== Boolean(subject.tab))
        return disposed ? undefined : replaceRoute({ ...route(), tab: post.devlog && 'devlog' })
      await prepareToShow([post])
      add([post], covers(outline(), linked) ? {} : { ids: [], next: linked, ceiling: linked })
    }
    if (!isOpen()) setState('ready')
  }

  function loadOlder(): void {
    const cursor = outline().next
    if (!cursor) return
    void enqueue(async () => {
      if (cursor !== outline().next) return
      const { posts, next } = await pageAt(cursor)
      add(posts, { next })
    })
  }

  function reload(): void {
    gaps++
    lastBeforeGap ??= outline().ids[0]
    void enqueue(() => {
      upToDate.clear()
      if (!isOpen()) return open()
      lastBeforeGap ??= outline().ids[0]
      return catchUp()
    })
  }

  function attend(latest: Sight, pins: string[], isUnreached: (id: string) => boolean): void {
    pinned = pins
    setSight(latest)
    arrivals = arrivals.filter(isUnreached)
    setUnseen(arrivals.length)
    forgetUnheldPosts()
    const lacksPosts = (): boolean => near(REACH.needed).some(isWanting)
    if (lacksPosts()) void enqueue(async () => (lacksPosts() ? refill() : undefined))
    if (near(REACH.needed).at(-1) === outline().ids.at(-1)) loadOlder()
  }

  holdPosts(held)
  onCleanup(() => (disposed = true))
  onStale(reload)
  onWatcherMessage((message) => message.type === 'post' && hear(message.post))

  return { ...subject, outline, sight, state, unseen, opened: enqueue(open), attend, loadOlder, reload }
}
