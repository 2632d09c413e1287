import { type JSX, Show } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { copyLink } from './clipboard.ts'
import { copyFile, copyFormOf } from './copy-file.ts'
import { downloadFile } from './download.ts'

export function TakeOutButtons(props: { post: SitePost; item: SiteItem }): JSX.Element {
  const words = strings.takeOut
  return (
    <span class="take-out">
      <Show when={!props.item.pruned && (!isExport || copyFormOf(props.item) !== 'path')}>
        <IconButton
          icon="copy"
          label={words.copy[copyFormOf(props.item)](props.item.name)}
          onClick={({ shiftKey }) => copyFile(props.post, props.item, shiftKey ? 'path' : undefined)}
        />
      </Show>
      <Show when={!props.item.pruned}>
        <IconButton
          icon="download"
          label={words.download(props.item.name)}
          onClick={() => downloadFile(props.item)}
        />
      </Show>
      <IconButton
        icon="link"
        label={words.fileLink(props.item.name)}
        onClick={() => copyLink({ post: props.post.id, file: props.item.id })}
      />
    </span>
  )
}
