import type { ModelViewerElement } from '@google/model-viewer'
import { createEffect, createSignal, For, type JSX } from 'solid-js'
import type { SiteItem } from '../../../schemas/site.ts'
import { prefersStillness } from '../../controls/viewport.ts'
import { PlayControl } from '../controls.tsx'
import { viewOf } from '../view.ts'
import { words } from '../words.ts'

/** For a model that has loaded and has animations. */
export function AnimationControls(props: { item: SiteItem; viewer: ModelViewerElement }): JSX.Element {
  const { item, viewer } = props
  const view = viewOf(item)
  const [chosen, setChosen] = createSignal(view.animation ?? viewer.availableAnimations[0])
  const [paused, setPaused] = createSignal(view.paused ?? prefersStillness())

  createEffect(() => {
    viewer.animationName = view.animation = chosen()
    const stays = paused()
    void viewer.updateComplete.then(() => (stays ? viewer.pause() : viewer.play()))
  })

  return (
    <div class="model-animation">
      <PlayControl
        name={item.name}
        playing={!paused()}
        onClick={() => (view.paused = setPaused(!paused()))}
      />
      <select
        aria-label={words.animation(item.name)}
        onChange={({ currentTarget }) => setChosen(currentTarget.value)}
      >
        <For each={viewer.availableAnimations}>
          {(name) => (
            <option value={name} selected={name === chosen()}>
              {name}
            </option>
          )}
        </For>
      </select>
    </div>
  )
}
