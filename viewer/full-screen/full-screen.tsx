import { createSignal, type JSX, onMount, Show } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { DownloadLink } from '../files/download-link.tsx'
import { isStrip } from '../files/layout.ts'
import { Media } from '../media/media.tsx'
import { select } from '../state/selection.ts'
import { formatExtent } from '../text/measures.ts'
import { strings } from '../text/strings.ts'
import './full-screen.css'

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 }

interface Viewed {
  post: SitePost
  item: SiteItem
}

const [viewed, setViewed] = createSignal<Viewed>()

export function openFullScreen(post: SitePost, item: SiteItem): void {
  setViewed({ post, item })
  select(post, item.id)
}

function Theatre(props: Viewed): JSX.Element {
  let dialog!: HTMLDialogElement
  const items = (): SiteItem[] => props.post.items.filter((item) => !isStrip(item))
  const index = (): number => items().indexOf(props.item)

  function step(by: number): void {
    const item = items().at((index() + by) % items().length)
    if (item) openFullScreen(props.post, item)
  }

  function handleKey({ key, target }: KeyboardEvent & { target: Element }): void {
    const by = STEPS[key]
    // There the arrows seek and orbit.
    if (by && !target.matches('video, model-viewer')) step(by)
  }

  onMount(() => {
    dialog.showModal()
    dialog.focus()
  })

  return (
    <dialog
      ref={(element) => (dialog = element)}
      class="full-screen"
      aria-label={props.item.name}
      tabIndex={-1}
      onClose={() => setViewed(undefined)}
      onKeyDown={handleKey}
      onClick={({ target }) => target.matches('.stage, .picture') && dialog.close()}
    >
      <header>
        <strong class="truncated">{props.item.name}</strong>
        <span class="full-screen-extent truncated">{formatExtent(props.item)}</span>
        <Show when={items().length > 1}>
          <IconButton icon="chevronLeft" label={strings.fullScreen.previous} onClick={() => step(-1)} />
          <span>{strings.fullScreen.position(index() + 1, items().length)}</span>
          <IconButton icon="chevronRight" label={strings.fullScreen.next} onClick={() => step(1)} />
        </Show>
        <DownloadLink item={props.item} />
        <IconButton icon="close" label={strings.fullScreen.close} onClick={() => dialog.close()} />
      </header>
      <Show when={props.item} keyed>
        {(item) => <Media item={item} eager fullScreen />}
      </Show>
    </dialog>
  )
}

export function FullScreen(): JSX.Element {
  return <Show when={viewed()}>{(current) => <Theatre post={current().post} item={current().item} />}</Show>
}
