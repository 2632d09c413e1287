import { type JSX, Show } from 'solid-js'
import { Icon } from '../controls/icon.tsx'
import { usePost } from '../post/post-context.ts'
import { heldNotes, sendNote } from '../state/outbox.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { NoteComposer } from './note-composer.tsx'
import { Thread } from './thread.tsx'
import './post-notes.css'

/** What the agent reads, whatever the page's language. */
const OK_TEXT = 'OK'

export function PostNotes(): JSX.Element {
  const { post } = usePost()

  if (isExport) return <Thread />

  function approve({ detail: clicks }: MouseEvent): void {
    // Alone, it would tell the agent that all is well while objections are still held.
    const held = heldNotes().length > 0 || undefined
    if (clicks <= 1) sendNote(post, OK_TEXT, undefined, { held })
  }

  return (
    <>
      <Thread />
      <div class="post-notes">
        <Show when={post.questions.length > 0}>
          <Icon name="note" />
        </Show>
        <NoteComposer
          placeholder={post.questions.length > 0 ? strings.notes.asidePlaceholder : strings.notes.placeholder}
        />
        {/* Beside a question, a bare OK would not say what was chosen. */}
        <Show when={post.questions.length === 0}>
          <button
            type="button"
            class="button"
            data-action="ok"
            title={strings.notes.okHint}
            onClick={approve}
          >
            <Icon name="check" />
            {strings.notes.ok}
          </button>
        </Show>
      </div>
    </>
  )
}
