import { createEffect, createResource, For, type JSX, Match, on, Show, Switch } from 'solid-js'
import { type ChangeRow, postOfEdit, type SiteEdit } from '../../schemas/site-edits.ts'
import type { SitePost } from '../../schemas/site.ts'
import { both, type Pair, SIDES, whole } from '../compare/pair.ts'
import { diffRows, type TextDiff } from '../compare/text/diff-rows.ts'
import { readLines } from '../compare/text/read-lines.ts'
import { OnDemand } from '../controls/on-demand.tsx'
import { draftOn, removePlace } from '../state/drafts.ts'
import { forgetUnheldPosts, holdPosts, mergePost, postById, updatePost } from '../state/posts.ts'
import { TimeAgo } from '../text/time-ago.tsx'
import { loadData } from '../watcher/load-data.ts'
import { createKey } from '../watcher/message-key.ts'
import { onStale, onWatcherMessage } from '../watcher/socket.ts'
import {
  editsOf,
  explanationOf,
  keptSide,
  labelsOf,
  ownersOf,
  SIDE_NAMES,
  unseenChangeOf,
} from './describe.ts'
import { EditComposer, EditThreads, type Lines } from './edit-notes.tsx'
import { prefers, togglePreference } from './preferences.ts'
import { type Queue, tellWatcher } from './queue.ts'
import { TextChange, type TextControls } from './text-change.tsx'
import { Toggle } from './toggle.tsx'
import { words } from './words.ts'
import './edit-pane.css'

export interface PaneControls {
  text: () => TextControls | undefined
  note: () => void
  openInEditor: () => void
}

interface Contents {
  posts: Pair<SitePost>
  /** Undefined for a side that is not known as text. */
  lines: Pair<string[] | undefined>
  diff?: TextDiff
  unseenChange?: string
}

async function loadPosts(ids: readonly string[]): Promise<void> {
  for (const post of await Promise.all(ids.map((id) => loadData(`post/${id}`)))) if (post) mergePost(post)
}

async function linesOn(edits: Pair<SiteEdit>, side: 0 | 1): Promise<string[] | undefined> {
  if (edits[1].form !== 'text') return undefined
  const kept = keptSide(edits, side)
  if (kept) return readLines(kept.url, kept.size)
  return edits[side][SIDE_NAMES[side]] ? undefined : []
}

async function loadContents(edits: Pair<SiteEdit>, postIds: Pair<string>): Promise<Contents | null> {
  const [before, after] = await Promise.all([
    linesOn(edits, 0),
    linesOn(edits, 1),
    loadPosts([...new Set(postIds)]),
  ])
  const diff = before && after && diffRows(before, after)
  const readsAlike = diff && diff.rows.length > 0 && diff.added + diff.removed === 0
  const unseenChange = readsAlike ? await unseenChangeOf(edits) : undefined
  // Matching and drawing are each a task of their own, so that a key can be heard between them.
  await new Promise((resolve) => setTimeout(resolve))
  const posts = whole(both((side) => postById(postIds[side])))
  return posts ? { posts, lines: [before, after], diff, unseenChange } : null
}

/** One row of the list. It shows the same two sides for life. */
export function EditPane(props: {
  row: ChangeRow
  queue: Queue
  ref: (controls: PaneControls) => void
}): JSX.Element {
  const edits = editsOf(props.row)
  const { edit } = props.row
  const postIds = both((side) => postOfEdit(edits[side].id))
  const distinctIds = [...new Set(postIds)]
  const takesNotes = !edit.fetched
  const pictures = both((side) => (edit.form === 'image' ? keptSide(edits, side) : undefined))
  let pane!: HTMLElement
  let text: TextControls | undefined
  let isNoteWanted = false

  holdPosts(() => distinctIds)
  forgetUnheldPosts()
  const [contents, { refetch }] = createResource(() => loadContents(edits, postIds).catch(() => null))
  onStale(() => void (contents() ? loadPosts(distinctIds).catch(console.warn) : refetch()))
  onWatcherMessage((message) => message.type === 'post' && updatePost(message.post))

  // A key may come before the edit has loaded.
  createEffect(on(contents, (loaded) => loaded && isNoteWanted && note()))

  function note(): void {
    isNoteWanted = contents() === undefined
    const id = text?.startNote()?.id ?? postIds[1]
    pane.querySelector<HTMLElement>(`[data-for=${id}] textarea`)?.focus()
  }

  function leaveField({ id }: SitePost): void {
    const { text: typed, references } = draftOn({ post: id })
    if (!typed && !references) removePlace({ post: id })
    text?.drop()
    pane.focus({ preventScroll: true })
  }

  function openInEditor(): void {
    const line = text?.lineAfter() ?? edit.line ?? 1
    tellWatcher(
      { type: 'editor', key: createKey(), projectId: edit.projectId, edit: edit.id, line },
      words.opened,
    )
  }

  /** Under the diff go the notes on the whole edit, and those on a side that a whole file's diff does not have. */
  const isUnplaced =
    ({ lines }: Contents, post: SitePost) =>
    (noted: Lines | undefined): boolean =>
      noted
        ? !SIDES.some(
            (side) =>
              postIds[side] === post.id &&
              SIDE_NAMES[side] === noted.side &&
              noted.to <= (lines[side]?.length ?? 0),
          )
        : true
  const hasField = (post: SitePost): boolean =>
    takesNotes && (post.id === postIds[1] || Object.values(draftOn({ post: post.id })).some(Boolean))

  props.ref({ text: () => text, note, openInEditor })
  const stay = (): void => props.queue.follow(false)
  const scrolling = { handleEvent: stay, passive: true }

  return (
    <article
      ref={(element) => (pane = element)}
      class="edit-pane"
      aria-label={edit.path}
      tabIndex={-1}
      onPointerDown={stay}
      onFocusIn={stay}
      on:wheel={scrolling}
    >
      <header>
        <h2>{edit.path}</h2>
        <div class="changes-actions">
          <Show when={edit.form === 'text'}>
            <Toggle
              action="split"
              label={words.split}
              on={prefers('split')}
              onToggle={() => togglePreference('split')}
            />
          </Show>
          <Toggle
            action="seen"
            label={words.seen}
            on={props.row.seen}
            onToggle={() => props.queue.markSeen(props.row)}
          />
          <Show when={edit.after}>
            <button type="button" class="button" onClick={openInEditor}>
              {words.editor}
            </button>
          </Show>
        </div>
        <p>
          <TimeAgo at={edit.time} />
          <span class="truncated">{ownersOf(edit).join(' · ')}</span>
          <Show when={props.row.first}>
            <span>{words.edits(props.row.edits)}</span>
          </Show>
          <For each={labelsOf(props.row)}>{(label) => <span class="edit-label">{label}</span>}</For>
        </p>
      </header>
      <Show when={explanationOf(props.row).join(' ')}>
        {(said) => <p class="edit-explanation">{said()}</p>}
      </Show>
      <Show when={contents() === null}>
        <p class="edit-explanation" role="alert">
          {words.unreadable}{' '}
          <button type="button" class="button" onClick={() => void refetch()}>
            {words.retry}
          </button>
        </p>
      </Show>
      <Show when={contents()} keyed>
        {(loaded) => (
          <>
            <Switch>
              <Match when={edit.form === 'text'}>
                <TextChange
                  ref={(controls) => (text = controls)}
                  path={edit.path}
                  lines={loaded.lines}
                  diff={loaded.diff}
                  posts={loaded.posts}
                  takesNotes={takesNotes}
                  unseenChange={loaded.unseenChange}
                  onNote={() => takesNotes && note()}
                  onLeaveField={leaveField}
                />
              </Match>
              <Match when={pictures.some(Boolean)}>
                <OnDemand
                  load={() => import('./picture-change.tsx')}
                  given={{ sides: pictures, post: loaded.posts[1] }}
                />
              </Match>
            </Switch>
            <footer>
              <For each={[...new Set(loaded.posts)]}>
                {(post) => (
                  <>
                    <EditThreads post={post} holds={isUnplaced(loaded, post)} />
                    <Show when={hasField(post)}>
                      <EditComposer
                        post={post}
                        holds={isUnplaced(loaded, post)}
                        hasLines={edit.form === 'text'}
                        onLeave={() => leaveField(post)}
                      />
                    </Show>
                  </>
                )}
              </For>
            </footer>
          </>
        )}
      </Show>
    </article>
  )
}
