import type { JSX } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { select, selection } from '../state/selection.ts'
import { titleOf } from './post-title.ts'

/** What a click, the focus and the keys take for one post. */
export function PostFrame(props: { post: SitePost; children: JSX.Element }): JSX.Element {
  const { post } = props

  function selectTarget({ target }: { target: Element }): void {
    select(post, target.closest<HTMLElement>('[data-item]')?.dataset.item)
  }

  // Focus also comes back by itself, with the window or out of a field, which is no new choice.
  function selectFocused(event: FocusEvent & { target: Element }): void {
    if (selection()?.post !== post.id || (event.relatedTarget && event.target.id !== post.id))
      selectTarget(event)
  }

  return (
    <article
      id={post.id}
      class="post"
      classList={{ selected: selection()?.post === post.id }}
      aria-label={titleOf(post)}
      onClick={selectTarget}
      onFocusIn={selectFocused}
      tabIndex={-1}
    >
      {props.children}
    </article>
  )
}
