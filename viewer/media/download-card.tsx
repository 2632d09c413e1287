import type { JSX } from 'solid-js'
import { Icon } from '../controls/icon.tsx'
import type { RendererProps } from './renderer.ts'
import { words } from './words.ts'
import './download-card.css'

export default function DownloadCard(props: RendererProps): JSX.Element {
  const extension = (): string | undefined => /\.(\w{1,8})$/.exec(props.item.name)?.[1]?.toUpperCase()
  return (
    <div class="download-card">
      <Icon name="file" />
      <span class="truncated">{words.noPreview(extension())}</span>
      <a class="button" href={props.item.url} download={props.item.name}>
        {words.download}
      </a>
    </div>
  )
}
