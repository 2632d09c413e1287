import { createEffect, createSignal, type JSX, Show } from 'solid-js'
import { toast } from '../controls/toast.tsx'
import type { PostList } from '../feed/post-list.tsx'
import { strings } from '../text/strings.ts'
import { connection } from '../watcher/socket.ts'
import { setUndoable, undoable } from './removing.ts'

const AFTER_FIRST_POST_MS = 400

/** Loads the rest of removal after the first paint but before it is needed, when the watcher may be down. */
export function Removals(props: { list: PostList }): JSX.Element {
  const [loaded, setLoaded] = createSignal<typeof import('./tray.tsx')>()

  function load(): void {
    import('./tray.tsx').then(setLoaded, () => {
      if (undoable().length === 0) return
      toast(strings.connection.partMissing, { isProblem: true })
      setUndoable([])
    })
  }

  createEffect(() => {
    if (loaded()) return
    if (undoable().length > 0) load()
    else if (connection() === 'live' && props.list.feed()) setTimeout(load, AFTER_FIRST_POST_MS)
  })
  return (
    <Show when={loaded()} keyed>
      {({ Tray }) => <Tray list={props.list} />}
    </Show>
  )
}
