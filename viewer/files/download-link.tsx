import type { JSX } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { Icon } from '../controls/icon.tsx'
import { strings } from '../text/strings.ts'

export function DownloadLink(props: { item: SiteItem }): JSX.Element {
  const label = (): string => strings.file.download(props.item.name)
  return (
    <a
      class="icon-button"
      href={props.item.url}
      download={props.item.name}
      aria-label={label()}
      title={label()}
    >
      <Icon name="download" />
    </a>
  )
}
