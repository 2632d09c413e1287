import { createMemo, createSignal, For, type JSX, onCleanup, Show } from 'solid-js'
import type { Size } from '../../media/picture/fit.ts'
import { createZoom } from '../../zoom/zoom.ts'
import type { Candidate } from '../candidate.ts'
import { createDifference } from '../difference/difference.ts'
import type { Mode } from '../modes.ts'
import { both, type Pair, type Side, SIDES, whole } from '../pair.ts'
import { useShortcuts, zoomKeys } from '../shortcuts.ts'
import { words } from '../words.ts'
import { align } from './alignment.ts'
import { Flicker } from './flicker.tsx'
import type { Layer } from './layer.ts'
import { createNotes, Notes } from './notes.tsx'
import { Onion } from './onion.tsx'
import { Pane } from './pane.tsx'
import { Wipe } from './wipe.tsx'
import './layers.css'

const PAN_PX = 80

interface LayersProps {
  layers: Pair<Layer | undefined>
  pair: Pair<Candidate>
  /** For a video or a clip: the frame that each side shows. */
  frames?: number[]
  mode: Mode
  /** Changes when the layers show something else. Undefined while they are moving. */
  moment: number | undefined
  note?: string
  transport?: JSX.Element
  /** Shown over the panes, for a side that is not ready. */
  children?: JSX.Element
}

/** Whether two of these are larger one above the other than beside each other. */
function isBetterStacked(frame: Size, room: Size): boolean {
  const scale = (columns: number, rows: number): number =>
    Math.min(room.width / columns / frame.width, room.height / rows / frame.height)
  // Left and right are easier to compare, so stacking must gain something.
  return scale(1, 2) > 1.15 * scale(2, 1)
}

/** Two layers in any mode. They stay in the page as the mode changes, so nothing is decoded again. */
export function Layers(props: LayersProps): JSX.Element {
  const zoom = createZoom()
  const [wipe, setWipe] = createSignal(0.5)
  const [opacity, setOpacity] = createSignal(50)
  const [shown, setShown] = createSignal<Side>(0)
  const [room, setRoom] = createSignal<Size>({ width: 1, height: 1 })
  const resizes = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect))
  const layers = createMemo(() => whole(props.layers))
  const alignment = createMemo(() => {
    const loaded = layers()
    return loaded && align(both((side) => loaded[side].size))
  })
  const labels = (): Pair<string> => both((side) => props.pair[side].label)
  const notes = createNotes(() => zoom.view().scale)
  const isDifference = createMemo(() => props.mode === 'difference')
  const difference = createDifference({ wanted: isDifference, layers, alignment, moment: () => props.moment })
  const opacities = (): Partial<Record<Mode, number>> => ({ onion: opacity() / 100, flicker: shown() })
  const isTagged = (): boolean => props.mode !== 'onion' && !isDifference()
  const pan = (x: number, y: number) => (): void => zoom.panBy({ x: x * PAN_PX, y: y * PAN_PX })

  useShortcuts(() => [
    zoomKeys(words.legend.zoom, (by) => zoom.zoomBy(Math.SQRT2 ** by), zoom.fit),
    {
      keys: {
        'Shift+ArrowLeft': pan(1, 0),
        'Shift+ArrowRight': pan(-1, 0),
        'Shift+ArrowUp': pan(0, 1),
        'Shift+ArrowDown': pan(0, -1),
      },
      legend: [['Shift', '←↑↓→'], words.legend.pan],
    },
  ])
  onCleanup(() => resizes.disconnect())

  return (
    <div class="compare-layers">
      <div
        ref={(element) => resizes.observe(element)}
        class="compare-panes"
        classList={{
          stacked: isBetterStacked(alignment()?.frame ?? room(), room()),
          blended: difference.isBlended(),
        }}
        data-mode={props.mode}
      >
        <For each={SIDES}>
          {(side) => (
            <Pane
              zoom={zoom}
              frame={alignment()?.frame}
              placed={alignment()?.placed[side]}
              label={isTagged() ? labels()[side] : undefined}
              wiped={side && props.mode === 'wipe' ? wipe() : 0}
              opacity={side ? opacities()[props.mode] : undefined}
            >
              {props.layers[side]?.element}
              <Show when={!isDifference() && props.pair[side]} keyed>
                {(candidate) => (
                  <Notes
                    notes={notes}
                    candidate={candidate}
                    size={props.layers[side]?.size}
                    frame={props.frames?.[side]}
                  />
                )}
              </Show>
            </Pane>
          )}
        </For>
        <Show when={difference.map()}>
          <Pane zoom={zoom} frame={alignment()?.frame}>
            {difference.map()}
          </Pane>
        </Show>
        <Show when={props.mode === 'wipe' && layers()}>
          <Wipe position={wipe()} onMove={setWipe} />
        </Show>
        {props.children}
      </div>
      {props.transport}
      <div class="compare-status">
        <Show when={props.mode === 'flicker'}>
          <Flicker labels={labels()} shown={shown()} onShow={setShown} />
        </Show>
        <Show when={props.mode === 'onion'}>
          <Onion labels={labels()} opacity={opacity()} onChange={setOpacity} />
        </Show>
        <p role="status">
          <strong>{difference.summary()}</strong> {alignment()?.note} {props.note} {notes.opened()}
        </p>
      </div>
    </div>
  )
}
