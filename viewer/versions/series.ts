import { createRoot, onCleanup } from 'solid-js'
import { createStore, reconcile } from 'solid-js/store'
import type { Series, SiteItem, SitePost } from '../../schemas/site.ts'
import { loadData } from '../watcher/load-data.ts'
import { onStale, onWatcherMessage } from '../watcher/socket.ts'

const followed = new Map<string, { series: Series; users: number; stop: () => void }>()

function follow(name: `series/${string}/${string}`, key: string): Series {
  const [series, setSeries] = createStore<Series>({ versions: [], notes: [] })
  let loads = 0

  function load(): void {
    const started = ++loads
    loadData(name).then((loaded) => started === loads && setSeries(reconcile(loaded)), console.warn)
  }

  onStale(load)
  onWatcherMessage((message) => {
    if ('post' in message && message.post.items.some((item) => item.series === key)) load()
  })
  load()
  return series
}

/** A file's versions and their notes, kept current for as long as the calling scope lives. Empty until loaded. */
export function useSeries({ projectId }: SitePost, { series: key }: SiteItem): Series {
  if (!key) return { versions: [], notes: [] }
  const name = `series/${projectId}/${key}` as const
  const entry =
    followed.get(name) ?? createRoot((stop) => ({ series: follow(name, key), users: 0, stop }), null)
  followed.set(name, entry)
  entry.users++
  onCleanup(() => {
    if (--entry.users > 0) return
    entry.stop()
    followed.delete(name)
  })
  return entry.series
}
