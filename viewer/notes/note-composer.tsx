import { createResource, For, type JSX, onCleanup, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { withDeferred } from '../deferred/load.tsx'
import { usePost } from '../post/post-context.ts'
import { draftOn, editDraft, removePlace, type Subject } from '../state/drafts.ts'
import { heldNotes, sendNote } from '../state/outbox.ts'
import { dropPictures, pictureOf } from '../state/pictures.ts'
import { strings } from '../text/strings.ts'
import { Composer } from './composer.tsx'
import { placeLabel } from './place-label.ts'
import './note-composer.css'

export function KeptPicture(props: { key: string }): JSX.Element {
  const [url] = createResource(async () => {
    const picture = await pictureOf(props.key).catch(() => undefined)
    return picture && URL.createObjectURL(picture)
  })
  onCleanup(() => URL.revokeObjectURL(url() ?? ''))
  return <img class="note-picture" src={url()} alt={strings.threads.reference} />
}

function Attached(props: { subject: Subject }): JSX.Element {
  const references = (): string[] => draftOn(props.subject).references ?? []

  function removeReference(key: string): void {
    const rest = references().filter((other) => other !== key)
    editDraft(props.subject, { references: rest.length > 0 ? rest : undefined })
    dropPictures([key])
  }

  return (
    <div class="attached">
      <Show when={draftOn(props.subject).anchor}>
        {(anchor) => (
          <span class="place-chip">
            <Icon name="point" />
            <span class="truncated">{placeLabel(anchor())}</span>
            <IconButton
              icon="close"
              label={strings.threads.removePlace}
              onClick={() => removePlace(props.subject)}
            />
          </span>
        )}
      </Show>
      <For each={references()}>
        {(key) => (
          <span class="attached-picture">
            <KeptPicture key={key} />
            <IconButton
              icon="close"
              label={strings.threads.removeReference}
              onClick={() => removeReference(key)}
            />
          </span>
        )}
      </For>
    </div>
  )
}

/** The field for a note on the post or on one file, which may also have a place and reference pictures. */
export function NoteComposer(props: {
  item?: SiteItem
  label?: string
  placeholder?: string
  onEscape?: () => void
  onSent?: () => void
}): JSX.Element {
  const { post } = usePost()
  const words = strings.notes
  const subject = (): Subject => ({ post: post.id, item: props.item?.id })
  const isReviewing = (): boolean => heldNotes().length > 0
  let chooser!: HTMLInputElement

  function send(text: string, holding: boolean): void {
    const { anchor, still, references } = draftOn(subject())
    sendNote(post, text, props.item?.id, {
      anchor,
      still,
      references,
      held: holding || isReviewing() || undefined,
    })
    props.onSent?.()
  }

  function attach(files: FileList | null | undefined, event?: Event): void {
    const chosen = [...(files ?? [])]
    if (chosen.length === 0) return
    event?.preventDefault()
    const target = subject()
    withDeferred(({ attachReferences }) => attachReferences(target, chosen))
  }

  return (
    <div
      class="note-composer"
      // Text that was copied from a document often comes with a picture of itself.
      onPaste={(event) =>
        event.clipboardData?.types.includes('text/rtf') || attach(event.clipboardData?.files, event)
      }
      onDragOver={(event) => event.dataTransfer?.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => attach(event.dataTransfer?.files, event)}
    >
      <Composer
        subject={subject()}
        label={props.label ?? (props.item ? words.fileField(props.item.name) : words.field)}
        placeholder={props.placeholder ?? words.filePlaceholder}
        sendLabel={
          isReviewing()
            ? strings.threads.hold
            : props.item
              ? words.sendFileNote(props.item.name)
              : words.sendNote
        }
        sendText={isReviewing() ? strings.threads.add : undefined}
        picked={Boolean(draftOn(subject()).anchor ?? draftOn(subject()).references)}
        onSend={send}
        onEscape={props.onEscape}
        above={<Attached subject={subject()} />}
        actions={(submit) => (
          <>
            <IconButton icon="attach" label={strings.threads.attach} onClick={() => chooser.click()} />
            <Show when={!isReviewing()}>
              <IconButton
                icon="stack"
                action="hold"
                label={strings.threads.hold}
                hint={strings.threads.holdHint}
                onClick={() => submit(true)}
              />
            </Show>
          </>
        )}
      />
      <input
        ref={(element) => (chooser = element)}
        type="file"
        accept="image/*"
        multiple
        hidden
        onChange={() => {
          attach(chooser.files)
          chooser.value = ''
        }}
      />
    </div>
  )
}
