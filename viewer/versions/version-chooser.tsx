import { For, type JSX, Show } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { strings } from '../text/strings.ts'
import { openFile } from '../route.ts'
import { fetchPost } from '../state/posts.ts'
import { useSeries } from './series.ts'

/** Takes full screen to another version of its file. */
export function VersionChooser(props: { post: SitePost; item: SiteItem }): JSX.Element {
  const series = useSeries(props.post, props.item)

  async function open(item: string): Promise<void> {
    const version = series.versions.find((candidate) => candidate.item === item)
    // Fetched first, so that full screen does not blink shut meanwhile.
    if (version && (await fetchPost(version.post))) openFile(version.post, version.item)
  }

  return (
    <Show when={series.versions.length > 1}>
      <select
        class="version-label"
        aria-label={strings.threads.version}
        onChange={({ currentTarget }) => void open(currentTarget.value)}
      >
        <For each={series.versions.toReversed()}>
          {({ item, number }) => (
            <option value={item} selected={item === props.item.id}>
              v{number}
            </option>
          )}
        </For>
      </select>
    </Show>
  )
}
