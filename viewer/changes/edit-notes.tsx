// The notes on an edit, each under its lines. They are the notes of an ordinary post, which the first of them makes.
import { createMemo, For, type JSX, Show } from 'solid-js'
import type { Anchor } from '../../schemas/anchor.ts'
import type { SiteComment, SitePost } from '../../schemas/site.ts'
import { NoteComposer } from '../notes/note-composer.tsx'
import { Thread } from '../notes/thread.tsx'
import { PostContext } from '../post/post-context.ts'
import { draftOn } from '../state/drafts.ts'
import { type Unsent, unsentOn } from '../state/outbox.ts'
import { words } from './words.ts'

export type Lines = Required<Extract<Anchor, { type: 'lines' }>>

export const linesOf = (anchor: Anchor | undefined): Lines | undefined =>
  anchor?.type === 'lines' && anchor.side ? { ...anchor, side: anchor.side } : undefined

const linesOfUnsent = ({ message }: Unsent): Lines | undefined =>
  message.type === 'comment' ? linesOf(message.anchor) : undefined

export const draftLines = (post: SitePost): Lines | undefined => linesOf(draftOn({ post: post.id }).anchor)

/** Empty for a note on the whole edit. */
function labelOf(lines: Lines | undefined): string {
  if (!lines) return ''
  const { from, to, side } = lines
  return words.place(to > from ? `${from}–${to}` : `${from}`, to > from, side)
}

/** A reply goes with the note that it names, or else with the last one before it. */
function placed({ comments }: SitePost): [SiteComment, Lines | undefined][] {
  let last: SiteComment | undefined
  return comments.map((comment) => {
    if (comment.by !== 'agent') last = comment
    const note = comments.find(({ id }) => id === comment.to) ?? last
    return [comment, linesOf(note?.anchor)]
  })
}

/** The lines of each note that is stored or on its way. */
export function notedLines(post: SitePost): (Lines | undefined)[] {
  return [...placed(post).map(([, lines]) => lines), ...unsentOn({ post: post.id }).map(linesOfUnsent)]
}

interface NotesProps {
  post: SitePost
  /** Which notes belong here. */
  holds: (lines: Lines | undefined) => boolean
}

/** A thread for each stretch of lines. */
export function EditThreads(props: NotesProps): JSX.Element {
  const { post } = props
  const labels = createMemo(() => [...new Set(notedLines(post).filter(props.holds).map(labelOf))])
  return (
    <For each={labels()}>
      {(label) => {
        const notesOn = createMemo(() =>
          placed(post).flatMap(([note, lines]) => (labelOf(lines) === label ? note : [])),
        )
        return (
          <PostContext.Provider value={{ post, eager: false, notesOn }}>
            <div class="edit-thread" role="group" aria-label={label || undefined}>
              <Show when={label}>
                <h3>{label}</h3>
              </Show>
              <Thread showsUnsent={(unsent) => labelOf(linesOfUnsent(unsent)) === label} />
            </div>
          </PostContext.Provider>
        )
      }}
    </For>
  )
}

/** A post has one draft, so its field is in one place at a time. */
export function EditComposer(props: NotesProps & { hasLines?: boolean; onLeave: () => void }): JSX.Element {
  const { post } = props
  return (
    <Show when={props.holds(draftLines(post))}>
      <PostContext.Provider value={{ post, eager: false, notesOn: () => [] }}>
        <div class="edit-composer" data-for={post.id}>
          <NoteComposer
            label={draftLines(post) ? words.lineField : words.editField}
            placeholder={
              draftLines(post)
                ? words.linePlaceholder
                : props.hasLines
                  ? words.textPlaceholder
                  : words.editPlaceholder
            }
            onEscape={props.onLeave}
            onSent={props.onLeave}
          />
        </div>
      </PostContext.Provider>
    </Show>
  )
}
