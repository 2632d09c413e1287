import { createSignal, type JSX, Show } from 'solid-js'
import { openAnimation } from '../frames/animation.ts'
import { FramePlayer } from '../frames/frame-player.tsx'
import type { FrameSource } from '../frames/frame-source.ts'
import { lifetime } from '../lifetime.ts'
import type { RendererProps } from '../renderer.ts'
import { Picture } from './picture.tsx'

/** Where notes are placed, an animated picture is a clip, so that a note can be on any of its frames. */
export default function MovingPicture(props: RendererProps): JSX.Element {
  const [opened, setOpened] = createSignal<{ frames?: FrameSource }>()
  void openAnimation(props.item, lifetime()).then((frames) => setOpened({ frames }))
  return (
    <Show when={opened()} keyed fallback={<Picture {...props} pointing={undefined} />}>
      {({ frames }) => (frames ? <FramePlayer {...props} frames={frames} /> : <Picture {...props} />)}
    </Show>
  )
}
