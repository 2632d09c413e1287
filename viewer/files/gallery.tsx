import { For, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { createFold } from '../controls/fold.tsx'
import { usePost } from '../post/post-context.ts'
import { isMatch } from '../search/matches.ts'
import { draftOn } from '../state/drafts.ts'
import { isSelectedFile } from '../state/selection.ts'
import { strings } from '../text/strings.ts'
import { FileTile } from './file-tile.tsx'
import { columnsFor, isStrip, type Stage, stageFor } from './layout.ts'
import './gallery.css'

const FIRST_FILES = 30

function Grid(props: { items: SiteItem[]; class: string; stage?: Stage }): JSX.Element {
  return (
    <Show when={props.items.length > 0}>
      <div
        class={`gallery ${props.class}`}
        classList={{ many: props.items.length > 4 }}
        style={{
          '--columns': columnsFor(props.items.length),
          '--stage-ratio': props.stage?.ratio,
          '--stage-height': props.stage && `${props.stage.height}px`,
        }}
      >
        <For each={props.items}>{(item) => <FileTile item={item} />}</For>
      </div>
    </Show>
  )
}

/** Files side by side: first those to look at, then the slim rows. */
export function Gallery(props: { items: SiteItem[]; stage?: Stage }): JSX.Element {
  const { post, notesOn } = usePost()
  const { shown, ShowAll } = createFold({
    key: `files/${props.items[0]?.id}`,
    entries: () => props.items,
    keep: FIRST_FILES,
    standsOut: ({ id, name }) =>
      isMatch(name) || notesOn(id).length > 0 || Boolean(draftOn({ post: post.id, item: id }).text),
    mustShow: ({ id }) => isSelectedFile(id),
    label: strings.file.showAll,
  })
  return (
    <>
      <Grid
        class="stages"
        items={shown().filter((item) => !isStrip(item))}
        stage={props.stage ?? stageFor(props.items)}
      />
      <Grid class="strips" items={shown().filter(isStrip)} />
      <ShowAll />
    </>
  )
}
