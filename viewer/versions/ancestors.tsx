import { createResource, For, type JSX, Show } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { Icon } from '../controls/icon.tsx'
import { linkTo } from '../route.ts'
import { loadData } from '../watcher/load-data.ts'
import { onWatcherMessage } from '../watcher/socket.ts'
import { VersionLabel } from './version-label.tsx'

const MOST_STEPS = 8

interface Ancestor {
  post: SitePost
  item: SiteItem
}

/** Each step back, the earliest first. One that was removed, or is not in an export, ends its branch. */
async function ancestorsOf(post: SitePost): Promise<Ancestor[][]> {
  const steps: Ancestor[][] = []
  const seen = new Set<string>()
  // The same bytes under one name, as a post and its devlog entry have, are one source.
  const isNew = ({ item }: Ancestor): boolean =>
    !seen.has(item.name + item.sha256) && Boolean(seen.add(item.name + item.sha256))
  for (let sources = post.from ?? []; sources.length > 0 && steps.length < MOST_STEPS;) {
    const unseen = sources.filter(({ item }) => !seen.has(item) && seen.add(item))
    const posts = await Promise.all(unseen.map((source) => loadData(`post/${source.post}`).catch(() => null)))
    const step = posts.flatMap(
      (found, index) =>
        found?.items.filter(({ id }) => id === unseen[index]?.item).map((item) => ({ post: found, item })) ??
        [],
    )
    const shown = step.filter(isNew)
    if (shown.length > 0) steps.unshift(shown)
    sources = step.flatMap((ancestor) => ancestor.post.from ?? [])
  }
  return steps
}

function previewOf({ kind, url, thumbnail, display, poster, pruned }: SiteItem): string | undefined {
  if (pruned) return undefined
  return kind === 'image' || kind === 'frames' ? (thumbnail?.url ?? display ?? url) : poster
}

export default function Ancestors(props: { post: SitePost }): JSX.Element {
  const [steps, { refetch }] = createResource(() => ancestorsOf(props.post))
  onWatcherMessage(({ type }) => type === 'reset' && void refetch())
  return (
    <For each={steps()}>
      {(step, index) => (
        <>
          <Show when={index() > 0}>
            <Icon name="chevronRight" />
          </Show>
          <For each={step}>
            {({ post, item }) => (
              <a href={linkTo({ post: post.id, file: item.id })}>
                <Show when={previewOf(item)} fallback={<Icon name="file" />}>
                  {(url) => (
                    <img
                      src={url()}
                      alt=""
                      loading="lazy"
                      onError={({ currentTarget }) => (currentTarget.hidden = true)}
                    />
                  )}
                </Show>
                <span class="truncated">{item.name}</span>
                <VersionLabel item={item} />
              </a>
            )}
          </For>
        </>
      )}
    </For>
  )
}
