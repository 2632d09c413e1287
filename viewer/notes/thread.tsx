import { For, type JSX } from 'solid-js'
import type { CommentView } from '../../schemas/views.ts'
import { usePost } from '../post/post-context.ts'
import { type Unsent, unsentOn } from '../state/outbox.ts'
import { Remark, UnsentRemark } from './remark.tsx'
import './thread.css'

/** The notes on one file, or without `item` those on the post itself, followed by any still being sent. */
export function Thread(props: { item?: string }): JSX.Element {
  const { post } = usePost()
  const stored = (): CommentView[] => post.comments.filter(({ item }) => item === props.item)
  const unsent = (): Unsent[] =>
    unsentOn({ post: post.id, item: props.item }).filter(
      ({ message }) => !post.comments.some(({ key }) => key === message.key),
    )

  return (
    <div class="thread">
      <For each={stored()}>
        {(comment) => (
          <Remark by={comment.by} at={comment.at} text={comment.text} status={comment.delivery} />
        )}
      </For>
      <For each={unsent()}>{(entry) => <UnsentRemark unsent={entry} />}</For>
    </div>
  )
}
