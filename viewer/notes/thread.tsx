import { createMemo, For, type JSX, Match, Show, Switch } from 'solid-js'
import type { SiteComment, SiteItem } from '../../schemas/site.ts'
import { createFold } from '../controls/fold.tsx'
import { toast } from '../controls/toast.tsx'
import { usePost } from '../post/post-context.ts'
import { isMatch } from '../search/matches.ts'
import { draftOn } from '../state/drafts.ts'
import { giveBack, type Unsent, unsentOn } from '../state/outbox.ts'
import { strings } from '../text/strings.ts'
import { createFileNotes } from '../versions/file-notes.ts'
import { KeptPicture } from './note-composer.tsx'
import { Note } from './note.tsx'
import { placeLabel } from './place-label.ts'
import { FailureLine, Remark, UnsentRemark } from './remark.tsx'
import './thread.css'

const LATEST_NOTES = 6

function withRepliesUnderNotes(comments: readonly SiteComment[]): SiteComment[] {
  const position = new Map(comments.map(({ id }, index) => [id, index]))
  const placeOf = ({ id, to = id }: SiteComment): number => position.get(to) ?? position.get(id) ?? 0
  return comments.toSorted((a, b) => placeOf(a) - placeOf(b))
}

function UnsentNote(props: { unsent: Unsent }): JSX.Element {
  const { message } = props.unsent

  function takeBack(): void {
    const { text, anchor, references } = draftOn(message)
    if (text.trim() || anchor || references) toast(strings.threads.fieldInUse, { isProblem: true })
    else giveBack(props.unsent)
  }

  const below = (
    <>
      <div class="attached">
        <Show when={message.type === 'comment' && message.anchor}>
          {(anchor) => <span class="place-chip">{placeLabel(anchor())}</span>}
        </Show>
        <For each={props.unsent.references}>{(key) => <KeptPicture key={key} />}</For>
      </div>
      <Show when={props.unsent.held}>
        <p class="note-actions">
          <button type="button" onClick={takeBack}>
            {strings.threads.takeBack}
          </button>
        </p>
      </Show>
    </>
  )
  return <UnsentRemark unsent={props.unsent} below={below} />
}

/** The notes on one file, after those that it carries from earlier versions; or without `item`, those on the post itself. */
export function Thread(props: { item?: SiteItem; showsUnsent?: (unsent: Unsent) => boolean }): JSX.Element {
  const { post, notesOn } = usePost()
  const { item } = props
  const file = item && createFileNotes(post, item, () => notesOn(item.id))
  const { shown, ShowAll } = createFold<SiteComment>({
    key: `notes/${item?.id ?? post.id}`,
    entries: createMemo(() => withRepliesUnderNotes(file?.notes() ?? notesOn())),
    keep: -LATEST_NOTES,
    standsOut: ({ text }) => isMatch(text),
    label: strings.notes.showAll,
  })
  const unsent = (): Unsent[] =>
    unsentOn({ post: post.id, item: item?.id }).filter(
      (entry) =>
        (props.showsUnsent?.(entry) ?? true) &&
        !notesOn(item?.id).some(({ key }) => key === entry.message.key),
    )

  return (
    <div class="thread">
      <ShowAll />
      <For each={shown()}>
        {(comment) => (
          <Switch
            fallback={
              <Note
                note={comment}
                item={item}
                number={file?.numberOf(comment)}
                carried={file?.originOf(comment)}
              />
            }
          >
            <Match when={comment.by === 'page' && !comment.untrusted}>
              <FailureLine comment={comment} />
            </Match>
            <Match when={comment.by === 'agent'}>
              <div classList={{ 'reply-to-note': Boolean(comment.to) }}>
                <Remark by="agent" signed={comment} at={comment.at} text={comment.text} />
              </div>
            </Match>
          </Switch>
        )}
      </For>
      <For each={unsent()}>{(entry) => <UnsentNote unsent={entry} />}</For>
    </div>
  )
}
