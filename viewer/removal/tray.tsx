import { createEffect, createSignal, For, type JSX, on, Show } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import type { PostList } from '../feed/post-list.tsx'
import { isHelpOpen } from '../keys/key-table.ts'
import { route } from '../route.ts'
import { isDrawerOpen } from '../sidebar/visibility.ts'
import { strings } from '../text/strings.ts'
import { comparing } from '../versions/comparing.ts'
import { undoable } from './removing.ts'
import { followDueRemovals } from './sending.ts'
import { followRemovedPosts } from './sweep.ts'
import { UndoNotice } from './undo-notice.tsx'
import { words } from './words.ts'
import './tray.css'

/** Unlike a toast, it stays until it is dismissed. */
interface Report {
  title: string
  body: string
  toCopy?: string
}

/** Undo cannot be reached from behind these. */
const isCovered = (): boolean => Boolean(route().file ?? comparing()) || isDrawerOpen() || isHelpOpen()

/** Everything that removal has to tell the person, in one corner. */
export function Tray(props: { list: PostList }): JSX.Element {
  const [reports, setReports] = createSignal<Report[]>([])
  const [isHovered, setHovered] = createSignal(false)
  const [isFocused, setFocused] = createSignal(false)
  const add = (report: Report): void => void setReports((others) => [...others, report])
  let undoNotices!: HTMLDivElement

  followDueRemovals((reason) => add({ title: words.refused, body: reason }))
  followRemovedPosts((texts) =>
    add({ title: words.orphaned, body: words.lastChance, toCopy: texts.join('\n\n') }),
  )
  // An element that is taken away does not report that it has lost the focus or the pointer.
  createEffect(
    on(undoable, (left) => {
      setFocused(undoNotices.contains(document.activeElement))
      if (left.length === 0) setHovered(false)
    }),
  )

  return (
    <section class="tray" aria-label={words.name} aria-live="polite">
      <For each={reports()}>
        {(report) => (
          <div class="tray-notice">
            <strong>{report.title}</strong>
            <p>{report.body}</p>
            <IconButton
              icon="close"
              label={strings.feed.dismiss}
              onClick={() => setReports((all) => all.filter((other) => other !== report))}
            />
            <Show when={report.toCopy}>
              <blockquote tabIndex={0}>{report.toCopy}</blockquote>
            </Show>
          </div>
        )}
      </For>
      {/* All of them wait together, so that none moves from under the pointer. */}
      <div
        ref={(element) => (undoNotices = element)}
        class="undo-notices"
        onPointerMove={({ pointerType }) => setHovered(pointerType !== 'touch')}
        onPointerLeave={() => setHovered(false)}
        onFocusIn={() => setFocused(true)}
        onFocusOut={() => setFocused(false)}
      >
        <For each={undoable()}>
          {(removal) => (
            <UndoNotice
              removal={removal}
              list={props.list}
              isPaused={isHovered() || isFocused() || isCovered()}
            />
          )}
        </For>
      </div>
    </section>
  )
}
