import { For, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { createCompared } from '../compare/compared.tsx'
import { ModeButtons } from '../compare/mode-buttons.tsx'
import { both, type Pair } from '../compare/pair.ts'
import { createFold } from '../controls/fold.tsx'
import { IconButton } from '../controls/icon-button.tsx'
import { watchViewport } from '../controls/viewport.ts'
import { Gallery } from '../files/gallery.tsx'
import { stageFor } from '../files/layout.ts'
import { openFullScreen } from '../full-screen/viewing.ts'
import { Thread } from '../notes/thread.tsx'
import { usePost } from '../post/post-context.ts'
import { isPlainClick, linkTo } from '../route.ts'
import { Marked } from '../search/marked.tsx'
import { isMatch } from '../search/matches.ts'
import { setComparing } from '../versions/comparing.ts'
import { sidesOf } from './sides.ts'
import { words } from './words.ts'
import './before-after.css'

const FIRST_PAIRS = 2

function FileLink(props: { item: SiteItem }): JSX.Element {
  const { post } = usePost()
  const { item } = props

  function enlargeInPlace(event: MouseEvent): void {
    if (!isPlainClick(event)) return
    event.preventDefault()
    openFullScreen(post, item)
  }

  return (
    <a
      class="file-name truncated"
      href={linkTo({ post: post.id, file: item.id })}
      title={item.name}
      onClick={enlargeInPlace}
    >
      <Marked text={item.name} />
    </a>
  )
}

/** The comparison view, in the page. Its size comes from the records, so nothing moves as it loads. */
function ComparedPair(props: { pair: Pair<SiteItem> }): JSX.Element {
  const { post } = usePost()
  const [old, now] = props.pair
  const candidates = both((side) => ({
    post,
    item: props.pair[side],
    label: side ? words.after : words.before,
  }))
  const { modes, mode, setMode, Body } = createCompared(() => candidates, 'wipe')
  const [isNear, watch] = watchViewport('near')
  const stage = stageFor([old, now])

  return (
    <div class="entry-pair" role="group" aria-label={words.beforeAndAfter} data-item={now.id}>
      <div
        ref={watch}
        class="entry-stage"
        data-kind={now.kind}
        style={{ '--stage-ratio': stage.ratio, '--stage-height': `${stage.height}px` }}
        // The wheel scrolls the page. A pinch, which comes with Ctrl, still zooms.
        on:wheel={{
          handleEvent: (event) => event.ctrlKey || event.stopPropagation(),
          capture: true,
          passive: true,
        }}
      >
        <Show when={isNear()}>
          <Body />
        </Show>
      </div>
      <div class="entry-pair-bar">
        <p>
          <FileLink item={old} />
          <span aria-hidden="true">→</span>
          <FileLink item={now} />
        </p>
        <ModeButtons modes={modes()} mode={mode()} onMode={setMode} />
        <IconButton
          icon="enlarge"
          label={words.compare}
          onClick={() => setComparing({ post, item: now, against: { post, item: old } })}
        />
      </div>
      <Thread item={old} />
      <Thread item={now} />
    </div>
  )
}

function Side(props: { name: string; items: SiteItem[] }): JSX.Element {
  return (
    <Show when={props.items.length > 0}>
      <div role="group" aria-label={props.name}>
        <h4>{props.name}</h4>
        <Gallery items={props.items} />
      </div>
    </Show>
  )
}

/** The files of the post in context, as they are when it is mounted. */
export function BeforeAfter(): JSX.Element {
  const { post, notesOn } = usePost()
  const { pairs, before, after, neither } = sidesOf(post)
  const { shown, ShowAll } = createFold({
    key: `pairs/${post.id}`,
    entries: () => pairs,
    keep: FIRST_PAIRS,
    standsOut: (pair) => pair.some(({ id, name }) => isMatch(name) || notesOn(id).length > 0),
    label: words.allPairs,
  })
  return (
    <>
      <For each={shown()}>{(pair) => <ComparedPair pair={pair} />}</For>
      <ShowAll />
      <div class="entry-sides">
        <Side name={words.before} items={before} />
        <Side name={words.after} items={after} />
      </div>
      <Side name={words.files} items={neither} />
    </>
  )
}
