import { createContext, createMemo, useContext } from 'solid-js'
import type { SiteComment, SitePost } from '../../schemas/site.ts'

export interface PostContextValue {
  post: SitePost
  /** On screen when it appeared, so its pictures load without waiting for layout. */
  eager: boolean
  /** The notes on one file, or without `item` those on the post itself. */
  notesOn: (item?: string) => SiteComment[]
}

export const PostContext = createContext<PostContextValue>()

export function createPostContext(post: SitePost, eager: boolean): PostContextValue {
  const threads = createMemo(() => {
    const byItem = new Map<string | undefined, SiteComment[]>()
    for (const comment of post.comments) {
      const thread = byItem.get(comment.item) ?? []
      byItem.set(comment.item, thread)
      thread.push(comment)
    }
    return byItem
  })
  return { post, eager, notesOn: (item) => threads().get(item) ?? [] }
}

export function usePost(): PostContextValue {
  const value = useContext(PostContext)
  if (!value) throw new Error('This component belongs inside a post.')
  return value
}
