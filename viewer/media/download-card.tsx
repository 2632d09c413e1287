import type { JSX } from 'solid-js'
import { Icon } from '../controls/icon.tsx'
import { strings } from '../text/strings.ts'
import type { RendererProps } from './renderer.ts'
import './download-card.css'

export function DownloadCard(props: RendererProps): JSX.Element {
  const extension = (): string | undefined => /\.(\w{1,8})$/.exec(props.item.name)?.[1]?.toUpperCase()
  return (
    <div class="download-card">
      <Icon name="file" />
      <span class="truncated">{strings.file.noPreview(extension())}</span>
      <a class="button" href={props.item.url} download={props.item.name}>
        {strings.file.downloadAction}
      </a>
    </div>
  )
}
