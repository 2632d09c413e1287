import { createEffect, createMemo, createSignal, type JSX, on, Show } from 'solid-js'
import type { View } from '../../schemas/anchor.ts'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { asModal } from '../controls/modal.ts'
import { toast, Toasts } from '../controls/toast.tsx'
import { isStrip, isVector } from '../files/layout.ts'
import { Media } from '../media/media.tsx'
import { createPostContext, PostContext } from '../post/post-context.ts'
import { closeFile, route } from '../route.ts'
import { fetchPost, holdPosts } from '../state/posts.ts'
import { ZoomPane } from '../zoom/zoom-pane.tsx'
import { createZoom } from '../zoom/zoom.ts'
import { Rail } from './rail.tsx'
import { ToolBar } from './tool-bar.tsx'
import { stepFullScreen, viewed } from './viewing.ts'
import { createPointing } from '../annotate/create-pointing.ts'
import { words } from './words.ts'
import './full-screen.css'

// On a phone the rail would take half of the picture's room, so it waits to be asked for.
const [isRailOpen, setRailOpen] = createSignal(matchMedia('(min-width: 901px)').matches)

function Theatre(props: { post: SitePost; item: SiteItem }): JSX.Element {
  const { post } = props
  const item = createMemo(() => props.item)
  const context = createPostContext(post, true)
  const zoom = createZoom()
  const zooms = (): boolean => !item().pruned && (item().kind === 'image' || item().kind === 'frames')
  const shape = createMemo(() => `${item().width}×${item().height}`)
  let dialog!: HTMLDialogElement
  const makeModal = asModal(closeFile)

  function startWriting(): void {
    setRailOpen(true)
    // After the click that placed it, which would take the focus back. On a phone, a keyboard would hide the picture.
    if (matchMedia('(pointer: fine)').matches)
      setTimeout(() => dialog.querySelector<HTMLElement>('.rail-note textarea')?.focus())
  }

  function showInRail(note: string): void {
    setRailOpen(true)
    const entry = dialog.querySelector<HTMLElement>(`[data-note="${note}"] .note-place`)
    entry?.scrollIntoView({ block: 'nearest' })
    entry?.focus({ preventScroll: true })
  }

  const zoomedView = (): View | undefined => (zooms() && zoom.view().scale !== 1 ? zoom.view() : undefined)
  const pointing = createMemo(
    on(item, (shown) =>
      createPointing(context, shown, { onPlaced: startWriting, onMarkClick: showInRail, zoomedView }),
    ),
  )
  // One effect, because a click on a note may change the file too, and then the note's view must win.
  createEffect(
    on([() => pointing().visited(), shape], ([mark, size], before) => {
      const anchor = mark === before?.[0] ? undefined : mark?.anchor
      if (anchor && 'view' in anchor && anchor.view) zoom.restore(anchor.view)
      // Files of one size keep the zoom, so that stepping between them compares the same spot.
      else if (anchor || size !== before?.[1]) zoom.fit()
    }),
  )
  // Whatever had the focus may have gone with the last file.
  createEffect(on(item, () => dialog.contains(document.activeElement) || dialog.focus(), { defer: true }))

  return (
    <PostContext.Provider value={context}>
      <dialog
        ref={(element) => makeModal((dialog = element))}
        class="full-screen"
        aria-label={item().name}
        tabIndex={-1}
      >
        <ToolBar
          item={item()}
          zoom={zooms() ? zoom : undefined}
          pointing={pointing()}
          isRailOpen={isRailOpen()}
          onRail={setRailOpen}
        />
        <Show when={item()} keyed>
          {(shown) => {
            const own = pointing()
            const medium = <Media item={shown} post={post} eager fullScreen pointing={own} />
            return (
              <div class="full-screen-view" classList={{ slim: isStrip(shown) }}>
                <Show when={zooms()} fallback={medium}>
                  <ZoomPane zoom={zoom} width={shown.width} smooth={isVector(shown)} onSwipe={stepFullScreen}>
                    {medium}
                  </ZoomPane>
                </Show>
              </div>
            )
          }}
        </Show>
        <Show when={isRailOpen()}>
          <Rail item={item()} />
        </Show>
        <Toasts />
      </dialog>
    </PostContext.Provider>
  )
}

/** Shows the file that the address names, whether or not the feed holds its post. */
export default function FullScreen(): JSX.Element {
  const wanted = createMemo(() => route().post ?? '')
  holdPosts(() => [wanted()])

  async function find(id: string): Promise<void> {
    await fetchPost(id)
    if (id !== wanted() || !route().file || viewed()) return
    closeFile()
    toast(words.missing, { isProblem: true })
  }

  createEffect(on(route, () => void (route().file && !viewed() && find(wanted()))))
  return (
    <Show when={viewed()?.post} keyed>
      {(post) => <Show when={viewed()?.item}>{(item) => <Theatre post={post} item={item()} />}</Show>}
    </Show>
  )
}
