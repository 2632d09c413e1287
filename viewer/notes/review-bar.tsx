import { type JSX, Show } from 'solid-js'
import { heldNotes, sendReview } from '../state/outbox.ts'
import { strings } from '../text/strings.ts'
import './review-bar.css'

/** Stays in sight for as long as notes are held, so that none is forgotten unsent. */
export function ReviewBar(): JSX.Element {
  return (
    <Show when={heldNotes().length > 0}>
      <section class="review-bar" aria-label={strings.threads.sendReview}>
        <span role="status">{strings.threads.review(heldNotes().length)}</span>
        <button type="button" class="button" onClick={sendReview}>
          {strings.threads.sendReview}
        </button>
      </section>
    </Show>
  )
}
