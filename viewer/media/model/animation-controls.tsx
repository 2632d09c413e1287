import { For, type JSX } from 'solid-js'
import type { SiteItem } from '../../../schemas/site.ts'
import { PlayControl } from '../controls.tsx'
import { words } from '../words.ts'
import type { Animation } from './animation.ts'

export function AnimationControls(props: {
  item: SiteItem
  names: string[]
  animation: Animation
}): JSX.Element {
  const { item, animation } = props
  return (
    <div class="model-animation">
      <PlayControl
        name={item.name}
        playing={!animation.paused()}
        onClick={() => animation.setPaused(!animation.paused())}
      />
      <select
        aria-label={words.animation(item.name)}
        onChange={({ currentTarget }) => animation.choose(currentTarget.value)}
      >
        <For each={props.names}>
          {(name) => (
            <option value={name} selected={name === animation.chosen()}>
              {name}
            </option>
          )}
        </For>
      </select>
    </div>
  )
}
