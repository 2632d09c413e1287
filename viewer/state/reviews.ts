// This machine's reviews: as the first page of posts has them, until the watcher's live word arrives.
import { createSignal } from 'solid-js'
import type { ReviewProgress } from '../../schemas/live.ts'
import type { FeedPage } from '../../schemas/site.ts'

export const [reviews, setReviews] = createSignal<ReviewProgress[]>()

export function adoptReviews(page: FeedPage): FeedPage {
  setReviews((known) => known ?? page.reviews)
  return page
}
