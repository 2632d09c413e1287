import { batch, onCleanup, untrack } from 'solid-js'
import { createStore, reconcile } from 'solid-js/store'
import type { SitePost } from '../../schemas/site.ts'
import { loadData } from '../watcher/load-data.ts'

const [posts, setPosts] = createStore<Record<string, SitePost | undefined>>({})
const holders = new Set<() => string[]>()

export function postById(id: string): SitePost | undefined {
  return posts[id]
}

/** Updates a post in place, so that its players and fields live on. A view that was overtaken is dropped. */
export function mergePost(post: SitePost): void {
  const known = untrack(() => posts[post.id]?.revision)
  if (known === undefined || known <= post.revision) setPosts(post.id, reconcile(post))
}

/** Like `mergePost`, but a post that is not in memory stays out of it. */
export function updatePost(post: SitePost): void {
  if (untrack(() => posts[post.id])) mergePost(post)
}

/** Keeps these posts in memory for as long as the calling scope lives. */
export function holdPosts(ids: () => string[]): void {
  holders.add(ids)
  onCleanup(() => holders.delete(ids))
}

export function forgetUnheldPosts(): void {
  untrack(() => {
    const held = new Set([...holders].flatMap((ids) => ids()))
    batch(() => Object.keys(posts).forEach((id) => held.has(id) || setPosts(id, undefined)))
  })
}

/** False too when the watcher cannot be asked, since nothing may be given up on a guess. */
export function isGone(id: string): Promise<boolean> {
  return loadData(`post/${id}`).then(
    (post) => !post,
    () => false,
  )
}

/** From memory, or else from the site's data. Undefined when it is not to be had. */
export async function fetchPost(id: string): Promise<SitePost | undefined> {
  const loaded = untrack(() => posts[id]) ? undefined : await loadData(`post/${id}`).catch(() => null)
  if (loaded) mergePost(loaded)
  return untrack(() => posts[id])
}
