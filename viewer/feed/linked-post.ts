import { createEffect, createMemo, createSignal, on } from 'solid-js'
import { route } from '../route.ts'
import type { Feed } from '../state/feed.ts'
import { mergePost } from '../state/posts.ts'
import { loadData } from '../watcher/load-data.ts'
import { onStale } from '../watcher/socket.ts'

export interface LinkedPost {
  /** The post that the address names, while the feed's pages do not hold it. */
  apart: () => string | undefined
  missing: () => boolean
}

/** Brings the post that the address names into view, however far back it is. */
export function followLinkedPost(feed: Feed): LinkedPost {
  const [fetched, setFetched] = createSignal<{ id: string; found: boolean }>()
  const ready = createMemo(() => feed.state() === 'ready')
  const unlisted = (): string | undefined => {
    const { post } = route()
    return post && ready() && !feed.ids().includes(post) ? post : undefined
  }
  const outcome = (): ReturnType<typeof fetched> => (fetched()?.id === unlisted() ? fetched() : undefined)

  async function fetchUnlisted(): Promise<void> {
    const id = unlisted()
    if (!id) return
    const post = await loadData(`post/${id}`)
    if (post) mergePost(post)
    if (id === unlisted()) setFetched({ id, found: post !== null })
  }

  async function reveal(): Promise<void> {
    await fetchUnlisted()
    const { post } = route()
    if (!post) return
    if (unlisted() || post === feed.ids()[0]) scrollTo(0, 0)
    else document.getElementById(post)?.scrollIntoView()
  }

  createEffect(on([route, ready], () => void (ready() && reveal().catch(console.warn))))
  onStale(() => void fetchUnlisted().catch(console.warn))

  return {
    apart: createMemo(() => (outcome()?.found ? outcome()?.id : undefined)),
    missing: () => outcome()?.found === false,
  }
}
