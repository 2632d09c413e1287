import { createSignal, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { openFullScreen } from '../full-screen/full-screen.tsx'
import { Media } from '../media/media.tsx'
import { Composer } from '../notes/composer.tsx'
import { Thread } from '../notes/thread.tsx'
import { usePost } from '../post/post-context.ts'
import { draftOn } from '../state/drafts.ts'
import { sendNote } from '../state/outbox.ts'
import { selection } from '../state/selection.ts'
import { formatExtent } from '../text/measures.ts'
import { strings } from '../text/strings.ts'
import { DownloadLink } from './download-link.tsx'
import { isStrip } from './layout.ts'
import './file-tile.css'

const EAGER_FILES = 6

/** One file: the medium, its name and actions, and the notes on it. */
export function FileTile(props: { item: SiteItem }): JSX.Element {
  const { post, eager } = usePost()
  const { item } = props
  const subject = { post: post.id, item: item.id }
  const [opened, setOpened] = createSignal(false)
  const writing = (): boolean => opened() || Boolean(draftOn(subject).text)
  let tile!: HTMLElement

  function startNote(): void {
    setOpened(true)
    tile.querySelector('textarea')?.focus()
  }

  function leaveNote(): void {
    tile.querySelector<HTMLElement>('.file-actions button')?.focus()
    setOpened(false)
  }

  return (
    <div
      ref={(element) => (tile = element)}
      class="file"
      classList={{ selected: selection()?.item === item.id && post.items.length > 1 }}
      role="group"
      aria-label={item.name}
      data-item={item.id}
      onDblClick={({ target }) => target.matches('img') && openFullScreen(post, item)}
      onInput={({ target }) => target.matches('textarea') && setOpened(true)}
    >
      <Media item={item} eager={eager && post.items.indexOf(item) < EAGER_FILES} />
      <div class="file-caption">
        <span class="file-name truncated" title={item.name}>
          {item.name}
        </span>
        <span class="file-extent truncated">{formatExtent(item)}</span>
        <span class="file-actions">
          <IconButton icon="note" label={strings.file.addNote(item.name)} onClick={startNote} />
          <DownloadLink item={item} />
          <Show when={!isStrip(item)}>
            <IconButton
              icon="enlarge"
              label={strings.file.enlarge(item.name)}
              onClick={() => openFullScreen(post, item)}
            />
          </Show>
        </span>
      </div>
      <Thread item={item.id} />
      <Show when={writing()}>
        <Composer
          subject={subject}
          label={strings.notes.fileField(item.name)}
          placeholder={strings.notes.filePlaceholder}
          sendLabel={strings.notes.sendFileNote(item.name)}
          onSend={(text) => sendNote(post, text, item.id)}
          onEscape={leaveNote}
        />
      </Show>
    </div>
  )
}
