import { untrack } from 'solid-js'
import { createStore, reconcile } from 'solid-js/store'
import type { SitePost } from '../../schemas/site.ts'

const [posts, setPosts] = createStore<Record<string, SitePost | undefined>>({})

export function postById(id: string): SitePost | undefined {
  return posts[id]
}

/** Updates a post in place, so that its players and fields live on. A view that was overtaken is dropped. */
export function mergePost(post: SitePost): void {
  const known = untrack(() => posts[post.id]?.revision)
  if (known === undefined || known <= post.revision) setPosts(post.id, reconcile(post))
}
