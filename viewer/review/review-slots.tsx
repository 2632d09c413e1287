import { For, type JSX } from 'solid-js'
import type { ReviewProgress } from '../../schemas/live.ts'
import { ALL_SCOPE } from '../../schemas/site.ts'
import { OnDemand } from '../controls/on-demand.tsx'
import { route } from '../route.ts'
import { reviews, setReviews } from '../state/reviews.ts'
import { createStoredMap } from '../state/stored-map.ts'
import { onWatcherMessage } from '../watcher/socket.ts'
import './review-slots.css'

/** Room for the card of each review, of one height from first to last, so that its news moves nothing. */
export function ReviewSlots(): JSX.Element {
  /** By project, when the run that was dismissed had ended. */
  const dismissed = createStoredMap<number>('review')
  const isShown = ({ projectId, updated }: ReviewProgress, { scope, tab, query } = route()): boolean =>
    !tab &&
    !query &&
    [ALL_SCOPE, projectId].includes(scope.split('.')[0]!) &&
    dismissed.get(projectId) !== updated
  onWatcherMessage((message) => {
    if (message.type === 'reviews') setReviews(message.reviews)
  })
  return (
    <For each={reviews()?.flatMap((review) => (isShown(review) ? review.id : []))}>
      {(id) => (
        <div class="review-slot">
          <OnDemand load={() => import('./review-card.tsx')} given={{ id, dismissed }} />
        </div>
      )}
    </For>
  )
}
