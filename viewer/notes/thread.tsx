import { For, type JSX } from 'solid-js'
import { createFold } from '../controls/fold.tsx'
import { usePost } from '../post/post-context.ts'
import { isMatch } from '../search/matches.ts'
import { type Unsent, unsentOn } from '../state/outbox.ts'
import { strings } from '../text/strings.ts'
import { FailureLine, Remark, UnsentRemark } from './remark.tsx'
import './thread.css'

const LATEST_NOTES = 6

/** The notes on one file, or without `item` those on the post itself, followed by any still being sent. */
export function Thread(props: { item?: string }): JSX.Element {
  const { post, notesOn } = usePost()
  const { item } = props
  const { shown, ShowAll } = createFold({
    key: `notes/${item ?? post.id}`,
    entries: () => notesOn(item),
    keep: -LATEST_NOTES,
    standsOut: ({ text }) => isMatch(text),
    label: strings.notes.showAll,
  })
  const unsent = (): Unsent[] =>
    unsentOn({ post: post.id, item }).filter(
      ({ message }) => !notesOn(item).some(({ key }) => key === message.key),
    )

  return (
    <div class="thread">
      <ShowAll />
      <For each={shown()}>
        {(comment) =>
          comment.by === 'page' ? (
            <FailureLine comment={comment} />
          ) : (
            <Remark by={comment.by} at={comment.at} text={comment.text} status={comment.delivery} />
          )
        }
      </For>
      <For each={unsent()}>{(entry) => <UnsentRemark unsent={entry} />}</For>
    </div>
  )
}
