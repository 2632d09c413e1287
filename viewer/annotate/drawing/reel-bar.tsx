import { Index, type JSX, onCleanup, Show } from 'solid-js'
import type { Anchor } from '../../../schemas/anchor.ts'
import { isComposing, isSpokenFor } from '../../keys/typing.ts'
import { PlayControl, StepControls } from '../../media/controls.tsx'
import { Scrubber } from '../../media/playback/scrubber.tsx'
import { isExport } from '../../watcher/mode.ts'
import type { Pointing } from '../pointing.ts'
import type { FrameDraft } from './frame-draft.ts'
import type { FrameAnchor, Reel } from './reel.ts'
import { drawingWords } from './words.ts'
import './reel-bar.css'

interface BarProps {
  name: string
  reel: Reel
  pointing: Pointing
  draft: FrameDraft
}

const onFrames = (anchor?: Anchor): FrameAnchor | undefined => (anchor?.type === 'frame' ? anchor : undefined)

function listenForKeys(actions: Record<string, (() => void) | undefined>): void {
  function act(event: KeyboardEvent): void {
    const action = actions[event.key]
    // The help, or a comparison, may be open over the clip.
    const isCovered = event.target instanceof Element && event.target.closest('dialog:not(.full-screen)')
    if (!action || isCovered || isSpokenFor(event)) return
    event.preventDefault()
    action()
  }
  document.addEventListener('keydown', act)
  onCleanup(() => document.removeEventListener('keydown', act))
}

/** The notes' frames and ranges, above the scrubber. */
function Ticks({ reel, pointing }: BarProps): JSX.Element {
  const share = (frame: number): string => `${100 * Math.min(frame / (reel.count() - 1 || 1), 1)}%`
  const span = ({ frame, endFrame = frame }: FrameAnchor): JSX.CSSProperties => ({
    '--from': share(frame),
    '--to': share(endFrame),
  })
  return (
    <div class="reel-ticks">
      <Show when={onFrames(pointing.draft())}>
        {(anchor) => <span class="reel-draft" style={span(anchor())} />}
      </Show>
      <Index each={pointing.marks()}>
        {(mark) => (
          <Show when={onFrames(mark().anchor)}>
            {(anchor) => (
              <button
                type="button"
                classList={{ faint: mark().faint }}
                style={span(anchor())}
                aria-label={drawingWords.tick(mark().number, anchor().frame)}
                title={drawingWords.tick(mark().number, anchor().frame)}
                onClick={() => {
                  reel.holdAt(anchor().frame)
                  pointing.onMarkClick(mark().id)
                }}
              />
            )}
          </Show>
        )}
      </Index>
    </div>
  )
}

function FrameField({ reel }: { reel: Reel }): JSX.Element {
  function jump(field: HTMLInputElement): void {
    // A Japanese keyboard types full-width digits.
    const typed = field.value.normalize('NFKC').trim()
    if (/^\d+$/.test(typed)) reel.holdAt(Number(typed))
    field.value = String(reel.frame())
  }
  return (
    <span class="reel-counter" title={reel.estimated?.() ? drawingWords.estimated : undefined}>
      {reel.estimated?.() && '≈'}
      <input
        inputMode="numeric"
        aria-label={drawingWords.frame}
        style={{ '--digits': String(reel.count()).length }}
        value={reel.frame()}
        onFocus={({ currentTarget }) => {
          reel.holdAt(reel.frame())
          currentTarget.select()
        }}
        // Leaving the field makes the jump, and lets the keys step again.
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || isComposing(event)) return
          event.preventDefault()
          event.currentTarget.closest('dialog')?.focus()
        }}
        onChange={({ currentTarget }) => jump(currentTarget)}
      />
      / {reel.count() - 1}
    </span>
  )
}

/** The controls for reviewing frame by frame. */
export function ReelBar(props: BarProps): JSX.Element {
  const { name, reel, draft } = props
  const toggle = (): void => (reel.playing() ? reel.holdAt(reel.frame()) : reel.play())
  const step = (by: number): void => reel.holdAt(reel.frame() + by)
  listenForKeys({
    ',': () => step(-1),
    '.': () => step(1),
    k: toggle,
    ...(!isExport && { i: draft.startRange, o: draft.endRange }),
  })

  return (
    <>
      <PlayControl name={name} playing={reel.playing()} onClick={toggle} />
      <StepControls onStep={step} />
      <div class="reel-track">
        <Scrubber
          name={name}
          value={reel.frame()}
          max={reel.count() - 1}
          step={1}
          valueText={drawingWords.position(reel.frame(), reel.count() - 1)}
          onSeek={reel.holdAt}
        />
        <Ticks {...props} />
      </div>
      <FrameField reel={reel} />
      <Show when={!isExport}>
        <button
          type="button"
          class="reel-button"
          title={drawingWords.rangeStartHint}
          onClick={draft.startRange}
        >
          {drawingWords.rangeStart}
        </button>
        <button type="button" class="reel-button" title={drawingWords.rangeEndHint} onClick={draft.endRange}>
          {drawingWords.rangeEnd}
        </button>
      </Show>
    </>
  )
}
