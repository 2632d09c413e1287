import { createEffect, createMemo, createSignal, For, type JSX, on, onCleanup, Show } from 'solid-js'
import { type ChangeRow, postOfEdit } from '../../schemas/site-edits.ts'
import { Icon } from '../controls/icon.tsx'
import { draftOn } from '../state/drafts.ts'
import { unsentOn } from '../state/outbox.ts'
import { scopePath } from '../state/scope-path.ts'
import { formatCount } from '../text/numbers.ts'
import { TimeAgo } from '../text/time-ago.tsx'
import { labelsOf, ownersOf } from './describe.ts'
import type { Queue } from './queue.ts'
import { words } from './words.ts'
import './edit-list.css'

const ROW_PX = 68
const SPARE_ROWS = 5

function LineCounts(props: { added?: number; removed?: number }): JSX.Element {
  return (
    <span class="line-counts">
      <Show when={props.added}>{(added) => <span class="added">+{formatCount(added())}</span>}</Show>
      <Show when={props.removed}>{(removed) => <span class="removed">−{formatCount(removed())}</span>}</Show>
    </span>
  )
}

function Row(props: { row: ChangeRow; queue: Queue }): JSX.Element {
  const { edit } = props.row
  const folders = edit.path.split('/')
  const name = folders.pop()
  // What the scope in view does not say already.
  const owners = (): string => ownersOf(edit).slice(Math.min(scopePath().length, 2)).join(' · ')
  const post = postOfEdit(edit.id)
  const hasUnsentWords = (): boolean => Boolean(draftOn({ post }).text) || unsentOn({ post }).length > 0
  return (
    <div
      id={edit.id}
      class="edit-row"
      classList={{ seen: props.row.seen }}
      role="option"
      aria-selected={props.queue.current()?.position === props.row.position}
      aria-posinset={props.row.position + 1}
      aria-setsize={props.queue.window()?.total}
      style={{ top: `${props.row.position * ROW_PX}px`, height: `${ROW_PX}px` }}
      onClick={() => props.queue.choose(props.row)}
    >
      <Show when={!props.row.seen}>
        <span class="unseen-dot" role="img" aria-label={words.unseen} />
      </Show>
      <p title={edit.path}>
        <strong class="truncated">{name}</strong> <span class="truncated folder">{folders.join('/')}</span>
        <Show when={props.row.hasNotes || hasUnsentWords()}>
          <span role="img" aria-label={words.hasNotes}>
            <Icon name="note" />
          </span>
        </Show>
        <Show when={props.row.first} fallback={<LineCounts added={edit.added} removed={edit.removed} />}>
          <span class="line-counts">{words.edits(props.row.edits)}</span>
        </Show>
      </p>
      <p class="truncated">{owners()}</p>
      <p class="edit-facts" title={labelsOf(props.row).join(' · ')}>
        <TimeAgo at={edit.time} />
        <For each={labelsOf(props.row, words.labels.outsideInList)}>
          {(label) => <span class="edit-label truncated">{label}</span>}
        </For>
      </p>
    </div>
  )
}

/** A list of any length, of which only the rows in view are on the page. */
export function EditList(props: { queue: Queue }): JSX.Element {
  const { queue } = props
  let scroller!: HTMLElement
  const [top, setTop] = createSignal(0)
  const [height, setHeight] = createSignal(innerHeight)
  const resizes = new ResizeObserver(() => setHeight(scroller.clientHeight))
  onCleanup(() => resizes.disconnect())
  const shown = createMemo(() => {
    const [first, last] = [top() - SPARE_ROWS, top() + height() / ROW_PX + SPARE_ROWS]
    const rows = queue.window()?.rows.filter(({ position }) => position >= first && position <= last)
    return new Map(rows?.map((row) => [row.edit.id, row]))
  })
  const place = createMemo(() => queue.current(), undefined, {
    equals: (was, now) => was?.edit.id === now?.edit.id && was?.position === now?.position,
  })

  function followScroll(): void {
    queue.attend(setTop(Math.floor(scroller.scrollTop / ROW_PX)))
  }

  createEffect(
    on(place, (now, was) => {
      if (!now) return
      const at = now.position * ROW_PX
      const arrived = was?.edit.id === now.edit.id ? now.position - was.position : 0
      // Edits that arrive above push nothing out from under the reader, unless the list is at its top.
      if (arrived !== 0) scroller.scrollTop &&= scroller.scrollTop + arrived * ROW_PX
      else
        scroller.scrollTop = Math.min(at, Math.max(scroller.scrollTop, at + ROW_PX - scroller.clientHeight))
      followScroll()
    }),
  )

  return (
    <div
      ref={(element) => resizes.observe((scroller = element))}
      class="edit-list scroller"
      role="listbox"
      tabIndex={0}
      aria-label={words.list}
      aria-activedescendant={
        [...shown().values()].find(({ position }) => position === place()?.position)?.edit.id
      }
      // The arrows step through edits for someone who came here by Tab. After a click, they choose lines.
      onClick={() => scroller.blur()}
      onScroll={() => {
        followScroll()
        // The newest edit is at the top, so only the person scrolls a list that follows it.
        if (top() > 0) queue.follow(false)
      }}
    >
      <div style={{ height: `${(queue.window()?.total ?? 0) * ROW_PX}px` }}>
        <For each={[...shown().keys()]}>
          {(id) => <Show when={shown().get(id)}>{(row) => <Row row={row()} queue={queue} />}</Show>}
        </For>
      </div>
    </div>
  )
}
