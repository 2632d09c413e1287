// What a key acts on. It is never a post that the person cannot see.
import { createEffect } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { beingRead } from '../feed/scroll-anchor.ts'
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

const cardOfSelection = (): HTMLElement | null => document.getElementById(selection()?.post ?? '')

function heightInView(card: HTMLElement | null): number {
  const { top = 0, bottom = 0 } = card?.getBoundingClientRect() ?? {}
  return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0))
}

/** A click on the edge of a post means that post, however little of it shows. */
let heightWhenSelected = Infinity

export function followAim(): void {
  createEffect(() => (heightWhenSelected = heightInView(cardOfSelection()) || Infinity))
}

/** Not once a scroll or a new post has pushed it nearly out of view. */
export function selectedCard(): HTMLElement | undefined {
  const card = cardOfSelection()
  if (!card) return undefined
  const enough = Math.min(heightWhenSelected, card.offsetHeight / 2, innerHeight / 3)
  return heightInView(card) >= enough ? card : undefined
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
