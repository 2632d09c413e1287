import { batch, createEffect, createMemo, type JSX, onCleanup, onMount, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import type { PostList } from '../feed/post-list.tsx'
import { titleOf } from '../post/post-title.ts'
import { isListed, positionIn } from '../state/feed-outline.ts'
import { remotes } from '../state/sharing.ts'
import { dueRemovals, endUndo, type Undoable } from './removing.ts'
import { sendRemoval } from './sending.ts'
import { type Contents, words } from './words.ts'

const UNDO_MS = 6000

function contentsOf({ items, comments, questions }: SitePost): Contents {
  const answers = questions.flatMap(({ answer, untrustedAnswers = [] }) =>
    [answer ?? [], untrustedAnswers].flat(),
  )
  return { files: items.length, notes: comments.filter(({ by }) => by !== 'page').length + answers.length }
}

function isSynced({ projectId }: SitePost): boolean {
  return remotes().some(({ projects }) => projects === 'all' || projects.includes(projectId))
}

/** Says what is about to go, and sends the removal when its time is up. */
export function UndoNotice(props: { removal: Undoable; list: PostList; isPaused: boolean }): JSX.Element {
  const { list } = props
  const { post, top, byKeyboard } = props.removal
  const isDue = createMemo(() => Boolean(dueRemovals.get(post.id)))
  const isCounting = createMemo(() => !props.isPaused && !isDue())
  let leftMs = UNDO_MS
  let button!: HTMLButtonElement

  createEffect(() => {
    if (!isCounting()) return
    const started = performance.now()
    const timer = setTimeout(() => sendRemoval(post), leftMs)
    onCleanup(() => {
      clearTimeout(timer)
      leftMs -= performance.now() - started
    })
  })
  // While the watcher is down, it can still be undone.
  createEffect(() => dueRemovals.get(post.id)?.sent && endUndo(post.id))
  onMount(() => byKeyboard && button.focus())

  function undo({ detail: clicks }: MouseEvent): void {
    batch(() => {
      dueRemovals.set(post.id, undefined)
      endUndo(post.id)
    })
    if (!isListed(list.ids(), post.id)) return
    list.scrollToPost(post.id, top)
    if (clicks === 0) document.getElementById(post.id)?.focus({ preventScroll: true })
  }

  /** Goes on from where the post was, which lets the time run. */
  function backToFeed(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return
    event.stopPropagation()
    button.blur()
    const neighbour = list.ids()[positionIn(list.ids(), post.id)] ?? list.ids().at(-1)
    document.getElementById(neighbour ?? '')?.focus({ preventScroll: true })
  }

  return (
    <div class="tray-notice" role="group" aria-labelledby={`removing-${post.id}`}>
      <strong id={`removing-${post.id}`} class="truncated">
        {words.removing(titleOf(post))}
      </strong>
      <p id={`what-goes-${post.id}`}>
        {words.whatGoes(contentsOf(post))} {isSynced(post) && words.everywhere} {isDue() && words.whenBack}
      </p>
      <button
        ref={(element) => (button = element)}
        type="button"
        class="button"
        aria-describedby={`what-goes-${post.id}`}
        onClick={undo}
        on:keydown={backToFeed}
      >
        {words.undo}
      </button>
      <Show when={!isDue()}>
        <span class="time-left" classList={{ paused: props.isPaused }} style={{ '--time': `${UNDO_MS}ms` }} />
      </Show>
    </div>
  )
}
