import { createMemo, For, type JSX, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { Untrusted } from '../authors/untrusted.tsx'
import { Gallery } from '../files/gallery.tsx'
import { PostNotes } from '../notes/post-notes.tsx'
import { QuestionCard } from '../question/question-card.tsx'
import { Marked } from '../search/marked.tsx'
import { select, selection } from '../state/selection.ts'
import { createPostContext, PostContext } from './post-context.ts'
import { itemsOutsideQuestions } from './post-files.ts'
import { PostHeader } from './post-header.tsx'
import { titleOf } from './post-title.ts'
import { Lineage } from '../versions/lineage.tsx'
import './post-card.css'

export function PostCard(props: { post: SitePost; eager: boolean }): JSX.Element {
  // A card shows one post for life, and the store updates that post in place.
  const { post, eager } = props
  const context = createPostContext(post, eager)
  const looseItems = createMemo(() => itemsOutsideQuestions(post))

  function selectTarget({ target }: { target: Element }): void {
    select(post, target.closest<HTMLElement>('[data-item]')?.dataset.item)
  }

  // Focus also comes back by itself, with the window or out of a field, which is no new choice.
  function selectFocused(event: FocusEvent & { target: Element }): void {
    if (selection()?.post !== post.id || (event.relatedTarget && event.target.id !== post.id))
      selectTarget(event)
  }

  return (
    <PostContext.Provider value={context}>
      <article
        id={post.id}
        class="post"
        classList={{ selected: selection()?.post === post.id }}
        aria-label={titleOf(post)}
        onClick={selectTarget}
        onFocusIn={selectFocused}
        tabIndex={-1}
      >
        <PostHeader post={post} />
        <Show when={post.untrusted}>
          <Untrusted author={post.author} />
        </Show>
        <Show when={post.note}>
          <p class="post-note">
            <Marked text={post.note} />
          </p>
        </Show>
        <Show when={post.from}>
          <Lineage post={post} />
        </Show>
        <Gallery items={looseItems()} />
        <For each={post.questions}>
          {(question, index) => <QuestionCard question={question} position={index() + 1} />}
        </For>
        <PostNotes />
      </article>
    </PostContext.Provider>
  )
}
