import { createMemo, For, type JSX, Show } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { Gallery } from '../files/gallery.tsx'
import { PostNotes } from '../notes/post-notes.tsx'
import { QuestionCard } from '../question/question-card.tsx'
import { clearSelection, select, selection } from '../state/selection.ts'
import { PostContext } from './post-context.ts'
import { PostHeader, titleOf } from './post-header.tsx'
import './post-card.css'

function itemsOutsideQuestions({ items, questions }: SitePost): SiteItem[] {
  const asked = new Set(
    questions.flatMap((question) => [question, ...question.options]).flatMap((part) => part.items),
  )
  return items.filter(({ id }) => !asked.has(id))
}

export function PostCard(props: { post: SitePost; eager: boolean }): JSX.Element {
  // A card shows one post for life, and the store updates that post in place.
  const { post, eager } = props
  const looseItems = createMemo(() => itemsOutsideQuestions(post))

  function selectTarget({ target }: { target: Element }): void {
    select(post, target.closest<HTMLElement>('[data-item]')?.dataset.item)
  }

  // Focus also comes back by itself, with the window, which is no new choice.
  function selectFocused(event: FocusEvent & { target: Element }): void {
    if (selection()?.post !== post.id || event.relatedTarget) selectTarget(event)
  }

  return (
    <PostContext.Provider value={{ post, eager }}>
      <article
        id={post.id}
        class="post"
        classList={{ selected: selection()?.post === post.id }}
        aria-label={titleOf(post)}
        onClick={selectTarget}
        onFocusIn={selectFocused}
        onKeyDown={(event) => event.key === 'Escape' && !event.isComposing && clearSelection()}
        tabIndex={-1}
      >
        <PostHeader post={post} />
        <Show when={post.note}>
          <p class="post-note">{post.note}</p>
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
