import { For, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { FileTile } from './file-tile.tsx'
import { columnsFor, isStrip, type Stage, stageFor } from './layout.ts'
import './gallery.css'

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
  return (
    <>
      <Grid
        class="stages"
        items={props.items.filter((item) => !isStrip(item))}
        stage={props.stage ?? stageFor(props.items)}
      />
      <Grid class="strips" items={props.items.filter(isStrip)} />
    </>
  )
}
