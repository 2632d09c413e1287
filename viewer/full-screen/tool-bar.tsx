import { createMemo, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { usePost } from '../post/post-context.ts'
import { filesInOrder } from '../post/post-files.ts'
import { closeFile } from '../route.ts'
import { startDrag } from '../take-out/download.ts'
import { TakeOutButtons } from '../take-out/take-out-buttons.tsx'
import { formatExtent } from '../text/measures.ts'
import { ZoomControls } from '../zoom/zoom-controls.tsx'
import type { Zoom } from '../zoom/zoom.ts'
import { stepFullScreen } from './viewing.ts'
import type { FilePointing } from '../annotate/create-pointing.ts'
import { ToolButtons } from '../annotate/tool-buttons.tsx'
import { CompareButton } from '../versions/compare-button.tsx'
import { VersionChooser } from '../versions/version-chooser.tsx'
import { words } from './words.ts'
import './tool-bar.css'

interface ToolBarProps {
  item: SiteItem
  /** For a file that zooms. */
  zoom?: Zoom
  pointing: FilePointing
  isRailOpen: boolean
  onRail: (open: boolean) => void
}

export function ToolBar(props: ToolBarProps): JSX.Element {
  const { post } = usePost()
  const files = createMemo(() => filesInOrder(post))
  return (
    <div class="tool-bar">
      <div class="tool-bar-file">
        <IconButton icon="close" label={words.close} onClick={closeFile} />
        <h2 class="truncated" draggable="true" onDragStart={(event) => startDrag(event, props.item)}>
          {props.item.name}
        </h2>
        <Show when={props.item} keyed>
          {(item) => <VersionChooser post={post} item={item} />}
        </Show>
        <span class="file-extent truncated">{formatExtent(props.item)}</span>
      </div>
      <div class="tool-bar-files">
        <Show when={files().length > 1}>
          <IconButton icon="chevronLeft" label={words.previous} onClick={() => stepFullScreen(-1)} />
          <span>
            {files().indexOf(props.item) + 1} / {files().length}
          </span>
          <IconButton icon="chevronRight" label={words.next} onClick={() => stepFullScreen(1)} />
        </Show>
      </div>
      <div class="tool-bar-tools">
        <ToolButtons item={props.item} pointing={props.pointing} />
        <Show when={props.zoom}>{(zoom) => <ZoomControls zoom={zoom()} />}</Show>
        <span>
          <CompareButton post={post} item={props.item} />
        </span>
        <TakeOutButtons post={post} item={props.item} />
        <IconButton
          icon="note"
          action={props.isRailOpen ? 'hide-notes' : 'show-notes'}
          label={words.notes}
          expanded={props.isRailOpen}
          onClick={() => props.onRail(!props.isRailOpen)}
        />
      </div>
    </div>
  )
}
