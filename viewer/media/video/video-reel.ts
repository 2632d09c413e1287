import { type Accessor, createEffect, createMemo, createSignal, onCleanup } from 'solid-js'
import type { Reel } from '../../annotate/drawing/reel.ts'
import { lifetime } from '../lifetime.ts'
import type { Size } from '../picture/fit.ts'
import { holdVideoAt } from '../playback/hold.ts'
import { release } from '../playback/release.ts'
import type { View } from '../view.ts'
import { sizeOf } from './size.ts'
import { frameAt, middleOf, type Timeline } from './timeline.ts'

export function createVideoReel(video: HTMLVideoElement, view: View, timeline: Accessor<Timeline>): Reel {
  const [seconds, setSeconds] = createSignal(video.currentTime)
  const [playing, setPlaying] = createSignal(!video.paused)
  const signal = lifetime()

  function follow(): void {
    setSeconds(video.currentTime)
    setPlaying(!video.paused)
  }

  for (const type of ['play', 'pause', 'seeked']) video.addEventListener(type, follow, { signal })
  // `timeupdate` comes only a few times a second.
  createEffect(() => {
    if (!playing()) return
    let request = requestAnimationFrame(function tick(): void {
      request = requestAnimationFrame(tick)
      follow()
    })
    onCleanup(() => cancelAnimationFrame(request))
  })

  return {
    count: () => timeline().count,
    frame: createMemo(() => frameAt(timeline(), seconds())),
    timeOf: (frame) => timeline().startOf(frame),
    playing,
    play: () => void video.play().catch(() => {}),
    holdAt(frame): void {
      view.paused = true
      view.seconds = middleOf(timeline(), frame)
      holdVideoAt(video, view.seconds)
      follow()
    },
  }
}

/** A hidden tab presents no frames, and has long had the right one by then. */
const PRESENTATION_PATIENCE_MS = 2000

function nextPresented(video: HTMLVideoElement): Promise<unknown> | undefined {
  return video.requestVideoFrameCallback && new Promise((resolve) => video.requestVideoFrameCallback(resolve))
}

const DRAWING_TRIES = 40
const REDRAW_MS = 100

const pause = (ms: number): Promise<unknown> => new Promise((resolve) => setTimeout(resolve, ms))

/** WebKit may draw nothing of a frame that it has presented, and an empty picture would mislead the agent. */
async function drawn(video: HTMLVideoElement, { width, height }: Size): Promise<HTMLCanvasElement> {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d')
  for (let tries = 0; context && tries < DRAWING_TRIES; tries++) {
    context.drawImage(video, 0, 0, width, height)
    if (context.getImageData(0, 0, width, height).data.some(Boolean)) return canvas
    await pause(REDRAW_MS)
  }
  throw new Error('The frame could not be drawn')
}

/** The picture at a time, from a player of its own, so that the person's stays where it is. */
export async function pictureAt(url: string, seconds: number): Promise<HTMLCanvasElement> {
  const video = Object.assign(document.createElement('video'), { muted: true, preload: 'auto', src: url })
  const reached = (type: string): Promise<unknown> =>
    new Promise((resolve, reject) => {
      video.addEventListener(type, resolve)
      video.addEventListener('error', () => reject(new Error('The frame could not be read')))
    })

  /** On a busy machine the event comes before its picture, and drawing then would give the one before. */
  async function pictured(type: string): Promise<void> {
    const presented = nextPresented(video)
    await reached(type)
    await Promise.race([presented, pause(PRESENTATION_PATIENCE_MS)])
  }

  try {
    const [size] = await Promise.all([
      reached('loadedmetadata').then(() => sizeOf(video)),
      pictured('loadeddata'),
    ])
    video.currentTime = seconds
    await pictured('seeked')
    return await drawn(video, size)
  } finally {
    release(video)
  }
}
