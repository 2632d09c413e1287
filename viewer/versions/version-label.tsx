import { type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { strings } from '../text/strings.ts'
import './versions.css'

export function VersionLabel(props: { item: SiteItem }): JSX.Element {
  const number = (): number => props.item.version?.number ?? 1
  return (
    <Show when={number() > 1}>
      <span class="version-label">
        v{number()}
        <Show when={props.item.version?.unchanged}> · {strings.threads.unchanged(number() - 1)}</Show>
      </span>
    </Show>
  )
}
