import { createEffect, createMemo, createSignal, type JSX, onCleanup } from 'solid-js'
import { clamp } from '../../annotate/drawing/geometry.ts'
import { createReelNotes } from '../../annotate/drawing/reel-notes.tsx'
import { prefersStillness, watchViewport } from '../../controls/viewport.ts'
import { Control, Framed, PlayControl } from '../controls.tsx'
import { lifetime } from '../lifetime.ts'
import { fitOf, type Size } from '../picture/fit.ts'
import { Scrubber } from '../playback/scrubber.tsx'
import type { RendererProps } from '../renderer.ts'
import { viewOf } from '../view.ts'
import { words } from '../words.ts'
import { FrameWindow } from './frame-window.ts'
import { paint } from './paint.ts'
import { USUAL_FPS } from '../playback/rate.ts'
import './clip-player.css'

/** Later than this, the clip was waiting for a frame or hidden, and does not hurry to catch up. */
const STALL_MS = 100

/** Plays numbered pictures as a clip. It waits for a late frame rather than skipping it. */
export default function ClipPlayer(props: RendererProps): JSX.Element {
  const { item, pointing } = props
  const { fps = USUAL_FPS } = item
  const view = viewOf(item)
  const frames = new FrameWindow(item)
  const [inView, watch] = watchViewport('inView')
  const [frame, setFrame] = createSignal(view.frame ?? 0)
  const [paused, setPaused] = createSignal(view.paused ?? prefersStillness())
  const [size, setSize] = createSignal<Size>()
  const fit = createMemo(() => fitOf(props, size()))
  let canvas!: HTMLCanvasElement
  let drawn: number | undefined

  function draw(image: HTMLImageElement): void {
    if (!size()) setSize({ width: image.naturalWidth, height: image.naturalHeight })
    paint(canvas, image, fit().size)
  }

  function holdAt(index: number): void {
    view.paused = setPaused(true)
    setFrame((index + frames.count) % frames.count)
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
    const interval = 1000 / fps
    let due = performance.now() + interval
    let request = requestAnimationFrame(function tick(now): void {
      request = requestAnimationFrame(tick)
      if (now < due || drawn !== frame()) return
      if (now - due > STALL_MS) due = now
      // More than one only when the clip is faster than the screen.
      const steps = 1 + Math.floor((now - due) / interval)
      due += steps * interval
      setFrame((frame() + steps) % frames.count)
    })
    onCleanup(() => cancelAnimationFrame(request))
  })
  onCleanup(() => frames.keepOnly([]))

  const notes =
    pointing &&
    createReelNotes({
      name: item.name,
      reel: {
        count: () => frames.count,
        frame,
        timeOf: (index) => index / fps,
        playing: () => !paused(),
        play: () => void (view.paused = setPaused(false)),
        holdAt: (index) => holdAt(clamp(index, 0, frames.count - 1)),
      },
      pointing,
      size: () => fit().size,
      fit: () => fit().style,
      pictureOf: async (index) =>
        paint(document.createElement('canvas'), await frames.load(index).ready, fit().size),
    })

  const bar = notes?.bar ?? (
    <>
      <PlayControl
        name={item.name}
        playing={!paused()}
        onClick={() => (view.paused = setPaused(!paused()))}
      />
      <Control glyph="back" label={words.previousFrame} onClick={() => holdAt(frame() - 1)} />
      <Control glyph="forward" label={words.nextFrame} onClick={() => holdAt(frame() + 1)} />
      <Scrubber
        name={item.name}
        value={frame()}
        max={frames.count - 1}
        step={1}
        valueText={words.frame(frame(), frames.count - 1)}
        onSeek={holdAt}
      />
      <span class="clip-counter">
        {/* Figure spaces, so that the scrubber keeps its width. */}
        {String(frame()).padStart(String(frames.count - 1).length, '\u2007')} / {frames.count - 1}
      </span>
      <span class="clip-rate">{fps} fps</span>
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
        {notes?.layer}
      </div>
    </Framed>
  )
}
