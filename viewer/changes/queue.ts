// The list of edits. The page holds only the stretch in view, and asks for it again whenever anything changes.
import { batch, createEffect, createMemo, createSignal, on, untrack } from 'solid-js'
import {
  type ChangeFilter,
  type ChangeRow,
  type ChangeWindow,
  WINDOW_ROWS,
} from '../../schemas/site-edits.ts'
import { toast } from '../controls/toast.tsx'
import { lifetime } from '../media/lifetime.ts'
import { replaceRoute, route } from '../route.ts'
import { askWatcher } from '../watcher/ask.ts'
import { loadData } from '../watcher/load-data.ts'
import { createKey } from '../watcher/message-key.ts'
import { onStale, onWatcherMessage } from '../watcher/socket.ts'
import { prefers } from './preferences.ts'
import { words } from './words.ts'

/** Rows are asked for in steps of this many, so that most scrolling asks for nothing. */
const STEP_ROWS = WINDOW_ROWS / 4

export interface Queue {
  window: () => ChangeWindow | undefined
  failed: () => boolean
  reload: () => void
  current: () => ChangeRow | undefined
  /** Says which is the first row in view. */
  attend: (position: number) => void
  choose: (row: ChangeRow) => void
  step: (by: number) => void
  isFollowing: () => boolean
  follow: (wanted: boolean) => void
  withCleared: () => boolean
  toggleCleared: () => void
  /** One row, or else all. */
  markSeen: (row?: ChangeRow) => void
  clear: () => void
}

/** `done` is said only once the watcher has done it. */
export function tellWatcher(message: Parameters<typeof askWatcher>[0], done?: string): void {
  askWatcher(message).then(
    () => done && toast(done),
    (error: Error) => toast(error.message, { isProblem: true }),
  )
}

export function createQueue(): Queue {
  const alive = lifetime()
  const [window, setWindow] = createSignal<ChangeWindow>()
  const [current, setCurrent] = createSignal<ChangeRow>()
  const [failed, setFailed] = createSignal(false)
  const [from, setFrom] = createSignal(0)
  const [withCleared, setWithCleared] = createSignal(false)
  const filter = (): ChangeFilter => {
    const { since, until } = route()
    return { byFile: prefers('byFile'), withCleared: withCleared(), since, until }
  }
  const subject = createMemo(() => JSON.stringify([route().scope, filter()]))
  const chosen = createMemo(() => route().edit)
  /** The position that a key has asked for, while its row is on its way. */
  let awaited: number | undefined
  let [isLoading, isStale] = [false, false]
  let wasByFile = prefers('byFile')

  const rowAt = (position: number): ChangeRow | undefined =>
    window()?.rows.find((row) => row.position === position)
  const pin = (edit: string | undefined): void => replaceRoute({ ...route(), edit })
  const attend = (position: number): void =>
    void setFrom(Math.max(0, Math.floor(position / STEP_ROWS) - 1) * STEP_ROWS)

  function choose(row: ChangeRow): void {
    awaited = undefined
    batch(() => {
      setCurrent(row)
      pin(row.edit.id)
    })
  }

  function takeIn(loaded: ChangeWindow): void {
    if (chosen() && !loaded.current) {
      // A link may name an edit that has been cleared since.
      if (!current() && loaded.cleared > 0 && !withCleared()) return void setWithCleared(true)
      if (!current()) toast(words.missing, { isProblem: true })
      return pin(undefined)
    }
    setWindow(loaded)
    setCurrent(loaded.current)
    // Whoever asks for the whole file means up to its last edit, and not only to the one that was being read.
    if (prefers('byFile') && !wasByFile && chosen()) awaited = loaded.current?.position
    wasByFile = prefers('byFile')
    const row = awaited === undefined ? undefined : rowAt(awaited)
    if (row) choose(row)
  }

  /** One at a time, so that a burst of edits costs two loads. */
  async function load(): Promise<void> {
    isStale = true
    if (isLoading) return
    isLoading = true
    while (isStale && !alive.aborted) {
      isStale = false
      const [asked, edit] = [subject(), chosen()]
      const given = Object.entries({ ...filter(), edit }).flatMap(([name, value]) =>
        value ? [[name, String(value)]] : [],
      )
      const loaded = await loadData(
        `changes/${route().scope}/${from()}`,
        String(new URLSearchParams(given)),
      ).catch(() => undefined)
      if (alive.aborted || asked !== subject() || edit !== chosen()) continue
      setFailed(!loaded)
      if (loaded) batch(() => takeIn(loaded))
    }
    isLoading = false
  }

  function step(by: number): void {
    const last = (window()?.total ?? 0) - 1
    const position = Math.max(0, Math.min(last, (awaited ?? current()?.position ?? 0) + by))
    const row = rowAt(position)
    if (row) return choose(row)
    awaited = position
    attend(position)
  }

  function markSeen(row?: ChangeRow): void {
    const upTo = row?.edit.id ?? window()?.newest
    const marking = { scope: route().scope, filter: filter(), edit: row?.edit.id, seen: !row?.seen }
    if (upTo) tellWatcher({ type: 'seen', key: createKey(), upTo, ...marking })
  }

  function clear(): void {
    const upTo = window()?.newest
    if (upTo && !route().until)
      tellWatcher({ type: 'clear', key: createKey(), scope: route().scope, upTo }, words.wasCleared)
  }

  const reload = (): void => void untrack(load)
  createEffect(on([subject, from, chosen], reload))
  onStale(reload)
  onWatcherMessage((message) => {
    if (message.type === 'edits' || (message.type === 'post' && message.post.edit)) reload()
  })

  return {
    window,
    failed,
    reload,
    current,
    attend,
    choose,
    step,
    isFollowing: () => !chosen(),
    follow: (wanted) => wanted === !chosen() || pin(wanted ? undefined : current()?.edit.id),
    withCleared,
    toggleCleared: () => setWithCleared(!withCleared()),
    markSeen,
    clear,
  }
}
