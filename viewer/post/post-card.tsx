import { createMemo, For, type JSX, Show } from 'solid-js'
import { Untrusted } from '../authors/untrusted.tsx'
import type { CardProps } from '../feed/look.ts'
import { Gallery } from '../files/gallery.tsx'
import { PostNotes } from '../notes/post-notes.tsx'
import { Prose } from '../text/prose.tsx'
import { QuestionCard } from '../question/question-card.tsx'
import { createPostContext, PostContext } from './post-context.ts'
import { itemsOutsideQuestions } from './post-files.ts'
import { PostFrame } from './post-frame.tsx'
import { PostHeader } from './post-header.tsx'
import { Lineage } from '../versions/lineage.tsx'
import './post-card.css'

export function PostCard(props: CardProps): JSX.Element {
  // A card shows one post for life, and the store updates that post in place.
  const { post, eager } = props
  const context = createPostContext(post, eager)
  const looseItems = createMemo(() => itemsOutsideQuestions(post))

  return (
    <PostContext.Provider value={context}>
      <PostFrame post={post}>
        <PostHeader post={post} />
        <Show when={post.untrusted}>
          <Untrusted author={post.author} />
        </Show>
        <Show when={post.note}>
          <Prose class="post-note" text={post.note} />
        </Show>
        <Show when={post.from}>
          <Lineage post={post} />
        </Show>
        <Gallery items={post.questionsFirst ? [] : looseItems()} />
        <For each={post.questions}>
          {(question, index) => <QuestionCard question={question} position={index() + 1} />}
        </For>
        <Show when={post.questionsFirst}>
          <Gallery items={looseItems()} />
        </Show>
        <PostNotes />
      </PostFrame>
    </PostContext.Provider>
  )
}
