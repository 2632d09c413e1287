import { createSignal, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { openFullScreen } from '../full-screen/viewing.ts'
import { Media } from '../media/media.tsx'
import { NoteComposer } from '../notes/note-composer.tsx'
import { Thread } from '../notes/thread.tsx'
import { usePost } from '../post/post-context.ts'
import { isPlainClick, linkTo } from '../route.ts'
import { Marked } from '../search/marked.tsx'
import { draftOn } from '../state/drafts.ts'
import { isSelectedFile } from '../state/selection.ts'
import { startDrag } from '../take-out/download.ts'
import { TakeOutButtons } from '../take-out/take-out-buttons.tsx'
import { formatExtent } from '../text/measures.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { CompareButton } from '../versions/compare-button.tsx'
import { VersionLabel } from '../versions/version-label.tsx'
import { stageFor } from './layout.ts'
import './file-tile.css'

const EAGER_FILES = 6

/** One file: the medium, its name and actions, and the notes on it. */
export function FileTile(props: { item: SiteItem }): JSX.Element {
  const { post, eager } = usePost()
  const { item } = props
  const [opened, setOpened] = createSignal(false)
  const writing = (): boolean =>
    opened() || Object.values(draftOn({ post: post.id, item: item.id })).some(Boolean)
  let tile!: HTMLElement

  function startNote(): void {
    setOpened(true)
    tile.querySelector<HTMLElement>('.note-composer textarea')?.focus()
  }

  function enlargeInPlace(event: MouseEvent): void {
    if (!isPlainClick(event)) return
    event.preventDefault()
    openFullScreen(post, item)
  }

  return (
    <div
      ref={(element) => (tile = element)}
      class="file"
      classList={{ selected: isSelectedFile(item.id) && post.items.length > 1 }}
      style={{ '--own-ratio': stageFor([item]).ratio }}
      role="group"
      aria-label={item.name}
      data-item={item.id}
      onDblClick={({ target }) => target.matches('.picture, .fitted') && openFullScreen(post, item)}
      onInput={({ target }) => target.matches('.note-composer textarea') && setOpened(true)}
      onDragStart={(event) => event.target.matches?.('.picture, .file-name') && startDrag(event, item)}
    >
      <Media item={item} post={post} eager={eager && post.items.indexOf(item) < EAGER_FILES} />
      <div class="file-caption">
        <a
          class="file-name truncated"
          href={linkTo({ post: post.id, file: item.id })}
          title={item.name}
          onClick={enlargeInPlace}
        >
          <Marked text={item.name} />
        </a>
        <VersionLabel item={item} />
        <span class="file-extent truncated">{formatExtent(item)}</span>
        <span class="file-actions">
          <TakeOutButtons post={post} item={item} />
          <CompareButton post={post} item={item} />
          <Show when={!isExport}>
            <IconButton
              icon="note"
              action="note"
              label={strings.file.addNote(item.name)}
              onClick={startNote}
            />
          </Show>
          <IconButton
            icon="enlarge"
            label={strings.file.enlarge(item.name)}
            onClick={() => openFullScreen(post, item)}
          />
        </span>
      </div>
      <Thread item={item} />
      <Show when={writing()}>
        <NoteComposer item={item} onEscape={() => setOpened(false)} />
      </Show>
    </div>
  )
}
