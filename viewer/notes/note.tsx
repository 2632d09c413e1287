import { createSignal, For, type JSX, Show } from 'solid-js'
import type { Amendment } from '../../schemas/records.ts'
import type { SiteComment, SiteItem } from '../../schemas/site.ts'
import { visitNote } from '../annotate/visits.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { usePost } from '../post/post-context.ts'
import { linkTo } from '../route.ts'
import { discardDraft, draftOn, editDraft } from '../state/drafts.ts'
import { sendAmendment, unsentOn } from '../state/outbox.ts'
import { isOwn } from '../state/sharing.ts'
import { isExport } from '../watcher/mode.ts'
import { Composer } from './composer.tsx'
import { placeLabel } from './place-label.ts'
import { Remark, statusOf } from './remark.tsx'
import { strings } from '../text/strings.ts'
import './note.css'

export interface Carried {
  /** The post that holds the note, its file there, and that file's version. */
  post: string
  item?: string
  version: number
  /** Where that post was made, if not here. */
  machine?: string
}

interface NoteProps {
  note: SiteComment
  /** The file that it is shown under. */
  item?: SiteItem
  number?: number
  carried?: Carried
}

function Pictures(props: NoteProps): JSX.Element {
  const { post } = usePost()
  return (
    <div class="attached">
      <Show when={props.item && props.note.anchor}>
        {(anchor) => (
          <button
            type="button"
            class="note-place"
            aria-label={`${props.number} ${placeLabel(anchor())}: ${strings.threads.visit(props.number ?? 0)}`}
            onClick={() => props.item && visitNote(post, props.item, props.note.id)}
          >
            <Show when={props.note.still}>
              {(still) => (
                <img
                  class="note-picture"
                  src={still().url}
                  width={still().width}
                  height={still().height}
                  alt=""
                  loading="lazy"
                />
              )}
            </Show>
            <span class="place-chip">
              <span class="note-number">{props.number}</span>{' '}
              <span class="truncated">{placeLabel(anchor())}</span>
            </span>
          </button>
        )}
      </Show>
      <For each={props.note.references}>
        {({ url, width, height }) => (
          <a href={url} target="_blank" rel="noreferrer">
            <img
              class="note-picture"
              src={url}
              width={width}
              height={height}
              alt={strings.threads.reference}
              loading="lazy"
            />
          </a>
        )}
      </For>
    </div>
  )
}

/** A stored note: its place, what has become of it, and what the person can still do with it. */
export function Note(props: NoteProps): JSX.Element {
  const { post } = usePost()
  const holder = { projectId: post.projectId, id: props.carried?.post ?? post.id }
  const subject = { post: holder.id, note: props.note.id }
  const [isConfirming, setConfirming] = createSignal(false)
  // A draft also goes when another tab saves it, so only a field that was emptied here stays open without one.
  const [isBlank, setBlank] = createSignal(false)
  const isEditing = (): boolean => isBlank() || Boolean(draftOn(subject).text)
  const change = (): ReturnType<typeof unsentOn>[number] | undefined => unsentOn(subject).at(-1)
  const is = (state: SiteComment['state']): boolean => props.note.state === state
  const amend = (action: Amendment['action'], text?: string): void =>
    sendAmendment(holder, props.note.id, action, text)
  let box!: HTMLDivElement

  function startEditing(): void {
    editDraft(subject, { text: props.note.text })
    setBlank(!props.note.text)
    box.querySelector('textarea')?.focus()
  }

  function stopEditing(): void {
    setBlank(false)
    discardDraft(subject)
  }

  function closeIfUnchanged(): void {
    if (['', props.note.text].includes(draftOn(subject).text.trim())) stopEditing()
  }

  const facts = (
    <>
      <Show when={props.carried}>
        {(from) => (
          <a href={linkTo({ post: from().post, file: from().item })}>
            {strings.threads.fromVersion(from().version)}
          </a>
        )}
      </Show>
      <Show when={props.note.edited}>
        <span>{strings.threads.edited}</span>
      </Show>
      <Show when={is('withdrawn')}>
        <span>{strings.threads.withdrawn}</span>
      </Show>
      <Show when={props.note.resolution}>
        {(resolution) => (
          <a class="note-resolution" href={resolution().post && linkTo({ post: resolution().post })}>
            <Icon name="check" />
            {resolution().by === 'agent' ? strings.threads.addressed : strings.threads.resolved}
          </a>
        )}
      </Show>
    </>
  )

  const Action = (action: { label: string; onClick: () => void }): JSX.Element => (
    <button
      type="button"
      onClick={({ detail: clicks }) => clicks <= 1 && action.onClick()}
      onBlur={() => setConfirming(false)}
    >
      {action.label}
    </button>
  )

  return (
    <div
      ref={(element) => (box = element)}
      class="note"
      data-note={props.note.id}
      data-state={props.note.state}
    >
      <Remark
        by="human"
        signed={props.note}
        holder={props.carried}
        at={props.note.at}
        text={isEditing() ? '' : change()?.message.text || props.note.text}
        status={
          statusOf(change()) ??
          (is('open') || is('remark') || props.note.delivery === 'queued' ? props.note.delivery : undefined)
        }
        problem={change()?.problem ?? (isEditing() ? undefined : draftOn(subject).problem)}
        facts={facts}
        below={
          <>
            <Show when={isEditing()}>
              <Composer
                subject={subject}
                label={strings.threads.editField}
                placeholder=""
                sendLabel={strings.threads.save}
                onSend={(text) => {
                  if (text !== props.note.text) amend('edit', text)
                  setBlank(false)
                }}
                onType={(text) => setBlank(!text)}
                onEscape={closeIfUnchanged}
                actions={() => (
                  <IconButton icon="close" label={strings.threads.discardEdit} onClick={stopEditing} />
                )}
              />
            </Show>
            <Pictures {...props} />
            <Show when={!isExport && !props.note.untrusted && !is('withdrawn') && !isEditing() && !change()}>
              <p class="note-actions">
                <Show when={!is('remark')}>
                  <Action
                    label={is('open') ? strings.threads.resolve : strings.threads.reopen}
                    onClick={() => amend(is('open') ? 'resolve' : 'reopen')}
                  />
                </Show>
                <Show when={!is('resolved') && isOwn(props.note)}>
                  <Action label={strings.threads.edit} onClick={startEditing} />
                  <Action
                    label={isConfirming() ? strings.threads.confirmWithdraw : strings.threads.withdraw}
                    onClick={() => (isConfirming() ? amend('withdraw') : setConfirming(true))}
                  />
                </Show>
              </p>
            </Show>
          </>
        }
      />
    </div>
  )
}
