import { createMemo, createSignal, For, type JSX, onCleanup, Show } from 'solid-js'
import { PlayControl, StepControls } from '../../media/controls.tsx'
import { lifetime } from '../../media/lifetime.ts'
import { Playable } from '../../media/playback/playable.tsx'
import { Scrubber } from '../../media/playback/scrubber.tsx'
import { frameAt } from '../../media/video/timeline.ts'
import { words as mediaWords } from '../../media/words.ts'
import type { Candidate } from '../candidate.ts'
import { Layers } from '../layers/layers.tsx'
import { both, type PairProps, SIDES, whole } from '../pair.ts'
import { sideways, useShortcuts } from '../shortcuts.ts'
import { words } from '../words.ts'
import { loadClip } from './clip-track.ts'
import { type Clock, createClock } from './clock.ts'
import { lengthOf, rateOf, type Track } from './track.ts'
import { loadVideo } from './video-track.ts'

interface LoaderProps {
  candidate: Candidate
  onTrack: (track?: Track) => void
  onFailure: () => void
}

/** Shows nothing but the progress of a conversion. */
function Loader({ candidate: { item, post, label }, onTrack, onFailure }: LoaderProps): JSX.Element {
  function provide(
    load: (wanted: AbortSignal, fail: () => void) => Promise<Track>,
    fail: () => void,
  ): undefined {
    const wanted = lifetime()
    const failIfWanted = (): void => (wanted.aborted ? undefined : fail())
    onCleanup(() => onTrack(undefined))
    load(wanted, failIfWanted).then((track) => {
      track.element.ariaLabel = label
      if (!wanted.aborted) onTrack(track)
    }, failIfWanted)
  }

  if (item.kind === 'frames') return provide((...rest) => loadClip(item, ...rest), onFailure)
  return (
    <Playable item={item} post={post} onFailure={onFailure} onFlaw={onFailure}>
      {({ url, onUnplayable }) => provide((...rest) => loadVideo(url, ...rest), onUnplayable)}
    </Playable>
  )
}

function Transport(props: { clock: Clock; arrowsAreFree: boolean }): JSX.Element {
  const { playing, frame, frames, toggle, holdAt } = props.clock
  const step = (by: number): void => holdAt(frame() + by)

  useShortcuts(() => [
    { keys: { ' ': toggle }, legend: [[words.space], words.legend.play] },
    { keys: { ',': () => step(-1), '.': () => step(1) }, legend: [[',', '.'], words.legend.frame] },
    props.arrowsAreFree && { keys: sideways(words.legend.frame, step).keys },
  ])

  return (
    <div class="media-bar">
      <PlayControl name={words.bothSides} playing={playing()} onClick={toggle} />
      <StepControls onStep={step} />
      <Scrubber
        name={words.bothSides}
        value={frame()}
        max={frames() - 1}
        step={1}
        valueText={mediaWords.frame(frame(), frames() - 1)}
        onSeek={holdAt}
      />
      <span>
        {String(frame()).padStart(String(frames() - 1).length, '\u2007')} / {frames() - 1}
      </span>
    </div>
  )
}

/** Videos and clips of frames, in lock-step. */
export function Motion(props: PairProps): JSX.Element {
  const loaded = both(() => createSignal<Track>())
  const tracks = createMemo(() => whole(both((side) => loaded[side][0]())))
  const clock = createClock(tracks)

  function shorter(): string | undefined {
    const [first, second] = tracks() ?? []
    if (!first || !second || Math.abs(lengthOf(first) - lengthOf(second)) < 0.5 / rateOf(first))
      return undefined
    return words.holds(props.pair[lengthOf(first) < lengthOf(second) ? 0 : 1].label)
  }

  return (
    <Layers
      layers={tracks() ?? [undefined, undefined]}
      pair={props.pair}
      frames={tracks()?.map(({ timeline }) => frameAt(timeline, clock.seconds()))}
      mode={props.mode}
      moment={clock.playing() ? undefined : clock.frame()}
      note={shorter()}
      transport={
        <Transport clock={clock} arrowsAreFree={['sideBySide', 'difference'].includes(props.mode)} />
      }
    >
      <For each={SIDES}>
        {(side) => (
          <Show when={props.pair[side]} keyed>
            {(candidate) => (
              <Loader
                candidate={candidate}
                onTrack={loaded[side][1]}
                onFailure={() => props.onFailure(candidate)}
              />
            )}
          </Show>
        )}
      </For>
    </Layers>
  )
}
