import { createEffect, createSignal, onCleanup, untrack } from 'solid-js'
import { clamp } from '../../clamp.ts'
import { takeSolo } from '../../media/playback/solo.ts'
import { type Pair, type Side, SIDES } from '../pair.ts'
import type { Take } from './take.ts'

/** Time for both to be scheduled before either is due. */
const LEAD_SECONDS = 0.03

export interface Duet {
  playing: () => boolean
  position: () => number
  seconds: () => number
  toggle: () => void
  seek: (seconds: number) => void
}

/** Plays two takes from one position. */
export function createDuet(
  output: AudioContext,
  takes: () => Pair<Take> | undefined,
  heard: () => Side,
): Duet {
  const [playing, setPlaying] = createSignal(false)
  const [position, setPosition] = createSignal(0)
  const [sought, restart] = createSignal(undefined, { equals: false })
  const seconds = (): number => Math.max(0, ...(takes() ?? []).map((take) => take.seconds))
  const pause = (): void => void setPlaying(false)

  createEffect(() => SIDES.forEach((side) => takes()?.[side].setHeard(side === heard())))

  createEffect(() => {
    const pair = takes()
    if (!pair || !playing()) return
    sought()
    const [when, from] = [output.currentTime + LEAD_SECONDS, untrack(position)]
    for (const take of pair) take.start(when, from)
    let request = requestAnimationFrame(function follow(): void {
      request = requestAnimationFrame(follow)
      if (setPosition(from + Math.max(0, output.currentTime - when)) < seconds()) return
      pause()
      setPosition(0)
    })
    onCleanup(() => {
      cancelAnimationFrame(request)
      for (const take of pair) take.stop()
    })
  })

  return {
    playing,
    position,
    seconds,
    toggle(): void {
      takeSolo(pause)
      void output.resume()
      setPlaying(!playing())
    },
    seek(to): void {
      setPosition(clamp(to, 0, seconds()))
      restart()
    },
  }
}
