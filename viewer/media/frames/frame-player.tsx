import { createEffect, createMemo, createSignal, type JSX, onCleanup, Show, untrack } from 'solid-js'
import { createReelNotes } from '../../annotate/drawing/reel-notes.tsx'
import { clamp } from '../../clamp.ts'
import { prefersStillness, watchViewport } from '../../controls/viewport.ts'
import { Framed, PlayControl, StepControls } from '../controls.tsx'
import { lifetime } from '../lifetime.ts'
import { fitOf, type Size } from '../picture/fit.ts'
import { Scrubber } from '../playback/scrubber.tsx'
import type { RendererProps } from '../renderer.ts'
import { viewOf } from '../view.ts'
import { words } from '../words.ts'
import type { Frame, FrameSource } from './frame-source.ts'
import { paint } from './paint.ts'
import { createSmoothCopy } from './smooth-copy.tsx'
import './clip-player.css'

/** Later than this, the clip was waiting for a frame or hidden, and does not hurry to catch up. */
const STALL_MS = 100

interface FramePlayerProps extends RendererProps {
  frames: FrameSource
  /** Absent where each frame has its own duration. */
  fps?: number
}

/** Plays frames on a canvas. It waits for a late frame rather than skipping it. */
export function FramePlayer(props: FramePlayerProps): JSX.Element {
  const { item, pointing, frames } = props
  const { count, startOf } = frames.timeline
  const millisecondsOf = (index: number): number => 1000 * (startOf(index + 1) - startOf(index))
  const view = viewOf(item)
  const [inView, watch] = watchViewport('inView')
  const [frame, setFrame] = createSignal(view.frame ?? 0)
  const [paused, setPaused] = createSignal(view.paused ?? prefersStillness())
  const [size, setSize] = createSignal<Size>()
  const fit = createMemo(() => fitOf(props, size()))
  let canvas!: HTMLCanvasElement
  let drawn: number | undefined
  const smooth = item.mime === 'image/gif' ? createSmoothCopy(() => canvas, fit) : undefined

  function draw(image: Frame): void {
    if (!size()) setSize({ width: image.width, height: image.height })
    paint(canvas, image, fit().size)
    smooth?.redraw()
  }

  function holdAt(index: number): void {
    view.paused = setPaused(true)
    setFrame((index + count) % count)
  }

  createEffect(() => {
    const index = (view.frame = frame())
    const current = lifetime()
    frames.moveTo(index).then((image) => {
      if (current.aborted) return
      draw(image)
      drawn = index
    }, props.onFailure)
  })

  createEffect(() => {
    if (paused() || !inView()) return
    let due = performance.now() + millisecondsOf(untrack(frame))
    let request = requestAnimationFrame(function tick(now): void {
      request = requestAnimationFrame(tick)
      if (now < due || drawn !== frame()) return
      if (now - due > STALL_MS) due = now
      let next = frame()
      // More than once only when the clip is faster than the screen.
      while (due <= now) {
        next = (next + 1) % count
        due += millisecondsOf(next)
      }
      setFrame(next)
    })
    onCleanup(() => cancelAnimationFrame(request))
  })

  const notes =
    pointing &&
    createReelNotes({
      name: item.name,
      reel: {
        count: () => count,
        frame,
        timeOf: startOf,
        playing: () => !paused(),
        play: () => void (view.paused = setPaused(false)),
        holdAt: (index) => holdAt(clamp(index, 0, count - 1)),
      },
      pointing,
      size: () => fit().size,
      fit: () => fit().style,
      pictureOf: async (index) =>
        paint(document.createElement('canvas'), await frames.pictureOf(index), fit().size),
    })

  const bar = notes?.bar ?? (
    <>
      <PlayControl
        name={item.name}
        playing={!paused()}
        onClick={() => (view.paused = setPaused(!paused()))}
      />
      <StepControls onStep={(by) => holdAt(frame() + by)} />
      <Scrubber
        name={item.name}
        value={frame()}
        max={count - 1}
        step={1}
        valueText={words.frame(frame(), count - 1)}
        onSeek={holdAt}
      />
      <span class="clip-counter">
        {/* Figure spaces, so that the scrubber keeps its width. */}
        {String(frame()).padStart(String(count - 1).length, '\u2007')} / {count - 1}
      </span>
      <Show when={props.fps}>
        <span class="clip-rate">{props.fps} fps</span>
      </Show>
    </>
  )

  return (
    <Framed bar={bar}>
      <div ref={watch} class="clip-screen">
        <canvas
          ref={(element) => (canvas = element)}
          classList={fit().classList}
          style={fit().style}
          role="img"
          aria-label={item.name}
        />
        {smooth?.element}
        {notes?.layer}
      </div>
    </Framed>
  )
}
