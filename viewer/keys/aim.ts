// What a key acts on. It is never a post that the person cannot see.
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { beingRead, isOnScreen } from '../feed/scroll-anchor.ts'
import { filesInOrder } from '../post/post-files.ts'
import { route } from '../route.ts'
import { postById } from '../state/posts.ts'
import { selection } from '../state/selection.ts'

export interface Aim {
  post: SitePost
  /** The selected file, if there is one. */
  chosen?: SiteItem
  /** The selected file, or else the first. */
  item?: SiteItem
  /** The post's card, or full screen. Absent while that loads. */
  element: HTMLElement | null
}

export function selectedCard(): HTMLElement | undefined {
  const card = document.getElementById(selection()?.post ?? '')
  return card && isOnScreen(card) ? card : undefined
}

export function takeAim(): Aim | undefined {
  const { file } = route()
  const card = file
    ? undefined
    : (selectedCard() ?? beingRead(document.querySelectorAll<HTMLElement>('article.post')))
  const post = postById((file ? route().post : card?.id) ?? '')
  if (!post) return undefined
  const chosen = post.items.find(({ id }) => id === (file ?? selection()?.item))
  const element = card ?? document.querySelector<HTMLElement>('.full-screen')
  return { post, chosen, item: chosen ?? filesInOrder(post)[0], element }
}
