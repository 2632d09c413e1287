import { createMemo, createSignal, For, type JSX, onCleanup, Show } from 'solid-js'
import { PlayControl } from '../../media/controls.tsx'
import { lifetime } from '../../media/lifetime.ts'
import { Playable, type Source } from '../../media/playback/playable.tsx'
import { Scrubber } from '../../media/playback/scrubber.tsx'
import type { Candidate } from '../candidate.ts'
import { both, type PairProps, type Side, SIDES, whole } from '../pair.ts'
import { sideways, useShortcuts } from '../shortcuts.ts'
import { words } from '../words.ts'
import { createDuet } from './duet.ts'
import { loadTake, type Take } from './take.ts'
import { clock } from '../../media/audio/measures.ts'
import './sounds.css'

const SEEK_STEPS = 20

/** Two sounds on one time line. */
export function Sounds(props: PairProps): JSX.Element {
  const output = new AudioContext()
  const loaded = both(() => createSignal<Take>())
  const [heard, setHeard] = createSignal<Side>(0)
  const takes = createMemo(() => whole(both((side) => loaded[side][0]())))
  const { playing, position, seconds, toggle, seek } = createDuet(output, takes, heard)
  const skip = (by: number) => (): void => seek(position() + (by * seconds()) / SEEK_STEPS)
  const flip = (): void => void setHeard(heard() ? 0 : 1)

  useShortcuts(() => [
    { keys: { ' ': toggle }, legend: [[words.space], words.legend.play] },
    sideways(words.legend.listen, flip),
    { keys: { ArrowUp: flip, ArrowDown: flip } },
    { keys: { ',': skip(-1), '.': skip(1) }, legend: [[',', '.'], words.legend.seek] },
  ])
  onCleanup(() => void output.close())

  function waveform(side: Side, { item, label }: Candidate, source: Source): JSX.Element {
    const [take, setTake] = loaded[side]
    const wanted = lifetime()
    const length = (): number => take()?.seconds ?? 0
    onCleanup(() => setTake(undefined))
    loadTake(item, source.url, output, wanted).then(
      (ready) => wanted.aborted || setTake(ready),
      () => wanted.aborted || source.onUnplayable(),
    )
    return (
      <div class="compare-waveform" style={{ width: `${(100 * length()) / (seconds() || 1)}%` }}>
        <Show when={takes()}>
          <Scrubber
            name={label}
            value={Math.min(position(), length())}
            max={length()}
            step="any"
            valueText={clock(position(), seconds())}
            shape={take()?.outline}
            onSeek={seek}
          />
        </Show>
      </div>
    )
  }

  return (
    <div class="compare-sounds">
      <For each={SIDES}>
        {(side) => (
          <Show when={props.pair[side]} keyed>
            {(candidate) => (
              <section classList={{ heard: heard() === side }}>
                <button
                  type="button"
                  class="button"
                  aria-label={words.listenTo(candidate.label)}
                  aria-pressed={heard() === side}
                  onClick={() => setHeard(side)}
                >
                  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
                    <path d="M2.5 6.2h2.2L8 3.5v9L4.7 9.8H2.5z" />
                    <path
                      d={
                        heard() === side
                          ? 'M10.5 6a3 3 0 0 1 0 4M12.3 4a5.8 5.8 0 0 1 0 8'
                          : 'M11 6.5l3 3M14 6.5l-3 3'
                      }
                    />
                  </svg>
                  <span class="truncated">{candidate.label}</span>
                </button>
                <Playable
                  item={candidate.item}
                  post={candidate.post}
                  onFailure={() => props.onFailure(candidate)}
                  onFlaw={() => props.onFailure(candidate)}
                >
                  {(source) => waveform(side, candidate, source)}
                </Playable>
              </section>
            )}
          </Show>
        )}
      </For>
      <div class="compare-status">
        <PlayControl name={words.bothSides} playing={playing()} onClick={toggle} />
        {clock(position(), seconds())} / {clock(seconds(), seconds())}
      </div>
    </div>
  )
}
