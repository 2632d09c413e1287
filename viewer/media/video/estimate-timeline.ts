// For a file whose timestamps cannot be read, as in an export that is opened from a disk.
import { type Accessor, createMemo, createSignal, onCleanup } from 'solid-js'
import type { Mark } from '../../annotate/pointing.ts'
import { steadyTimeline, type Timeline } from './timeline.ts'

const ASSUMED_RATE = 30
const SAMPLES = 24

function watchRate(video: HTMLVideoElement): Accessor<number | undefined> {
  const [rate, setRate] = createSignal<number>()
  if (!video.requestVideoFrameCallback) return rate
  const gaps: number[] = []
  let previous = Infinity
  let request = video.requestVideoFrameCallback(function sample(_, { mediaTime }): void {
    if (!video.paused && mediaTime > previous) gaps.push(mediaTime - previous)
    previous = mediaTime
    if (gaps.length < SAMPLES) return void (request = video.requestVideoFrameCallback(sample))
    // A longer gap is a dropped frame.
    const single = gaps.filter((gap) => gap < 1.5 * Math.min(...gaps))
    setRate(single.length / single.reduce((sum, gap) => sum + gap))
  })
  onCleanup(() => video.cancelVideoFrameCallback(request))
  return rate
}

/** A note holds both a frame and its time, and the latest gives the rate most closely. */
function rateInNotes(marks: Mark[]): number | undefined {
  const [latest] = marks
    .flatMap(({ anchor }) => (anchor.type === 'frame' && anchor.frame > 0 && anchor.time > 0 ? [anchor] : []))
    .toSorted((a, b) => b.frame - a.frame)
  return latest && latest.frame / latest.time
}

export function estimateTimeline(video: HTMLVideoElement, marks: Accessor<Mark[]>): Accessor<Timeline> {
  const measured = watchRate(video)
  const duration = Number.isFinite(video.duration) ? video.duration : 0
  return createMemo(() => steadyTimeline(rateInNotes(marks()) ?? measured() ?? ASSUMED_RATE, duration))
}
