import { batch, createEffect, createMemo, createSignal, onCleanup, untrack } from 'solid-js'
import { prefersStillness } from '../../controls/viewport.ts'
import type { Pair } from '../pair.ts'
import { lengthOf, rateOf, type Track } from './track.ts'
import { USUAL_FPS } from '../../media/playback/rate.ts'

/** After a longer gap the tab was hidden, and play resumes where it was. */
const LONGEST_TICK_SECONDS = 0.25

export interface Clock {
  playing: () => boolean
  /** From 0, at the higher of the two frame rates. */
  frame: () => number
  frames: () => number
  /** In the middle of that frame. */
  seconds: () => number
  toggle: () => void
  holdAt: (frame: number) => void
}

/** One time for both tracks. It stands still while either is not ready, so neither runs ahead. */
export function createClock(tracks: () => Pair<Track> | undefined): Clock {
  const [playing, setPlaying] = createSignal(!prefersStillness())
  const [time, setTime] = createSignal(0)
  const most = (measure: (track: Track) => number): number => Math.max(0, ...(tracks() ?? []).map(measure))
  const fps = createMemo(() => most(rateOf) || USUAL_FPS)
  const frames = createMemo(() => Math.max(1, Math.round(most(lengthOf) * fps())))
  const frame = createMemo(() => Math.min(Math.floor(time() * fps()), frames() - 1))
  // The middle, since at a frame's edge rounding may show its neighbour.
  const middleOf = (index: number): number => (index + 0.5) / fps()

  function run(pair: Pair<Track>): void {
    let before: number | undefined
    let request = requestAnimationFrame(function tick(now): void {
      request = requestAnimationFrame(tick)
      const elapsed = Math.min((now - (before ?? now)) / 1000, LONGEST_TICK_SECONDS)
      const isReady = pair.every((track) => track.isReady())
      before = isReady ? now : undefined
      if (!isReady) return pair.forEach((track) => track.wait())
      const seconds = setTime((was) => (was + elapsed < most(lengthOf) ? was + elapsed : 0))
      for (const track of pair) track.runAt(seconds)
    })
    onCleanup(() => {
      cancelAnimationFrame(request)
      for (const track of pair) track.wait()
    })
  }

  createEffect(() => {
    const pair = tracks()
    if (!pair) return
    const start = playing() ? untrack(time) : middleOf(frame())
    for (const track of pair) track.holdAt(start)
    if (playing()) run(pair)
  })

  return {
    playing,
    frame,
    frames,
    seconds: () => middleOf(frame()),
    toggle: () => void setPlaying(!playing()),
    holdAt: (index) =>
      batch(() => {
        setPlaying(false)
        setTime(middleOf((index + frames()) % frames()))
      }),
  }
}
