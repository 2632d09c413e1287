import { createContext, useContext } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'

export interface PostContextValue {
  post: SitePost
  /** Near the top of the feed when it appeared, so its pictures load without waiting for layout. */
  eager: boolean
}

export const PostContext = createContext<PostContextValue>()

export function usePost(): PostContextValue {
  const value = useContext(PostContext)
  if (!value) throw new Error('This component belongs inside a post.')
  return value
}

export function itemsOf(post: SitePost, ids: string[]): SiteItem[] {
  return ids.flatMap((id) => post.items.find((item) => item.id === id) ?? [])
}
