import { holdVideoAt } from '../../media/playback/hold.ts'
import { besidePage } from '../../media/addresses.ts'
import { release } from '../../media/playback/release.ts'
import { readBytes } from '../../media/request.ts'
import { sizeOf } from '../../media/video/size.ts'
import { frameAt, middleOf, steadyTimeline } from '../../media/video/timeline.ts'
import { pictureAt } from '../../media/video/video-reel.ts'
import type { Track } from './track.ts'
import { USUAL_FPS } from '../../media/playback/rate.ts'

/** In seconds. Less is ignored, more is closed by a change of speed, and much more by a seek. */
const DRIFT = { ignored: 0.008, sought: 0.3 }
const CATCH_UP_RATE = 3

/** On file://, a video's pixels can be read only if it plays from a copy of its bytes. */
async function readableUrl(url: string, wanted: AbortSignal): Promise<string> {
  const bytes = location.protocol === 'file:' && (await readBytes(url).catch(() => undefined))
  if (!bytes || wanted.aborted) return besidePage(url)
  const copy = URL.createObjectURL(new Blob([bytes]))
  wanted.addEventListener('abort', () => URL.revokeObjectURL(copy))
  return copy
}

export async function loadVideo(url: string, wanted: AbortSignal, onUnplayable: () => void): Promise<Track> {
  const src = await readableUrl(url, wanted)
  wanted.throwIfAborted()
  const video = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
    preload: 'auto',
    src,
  })
  video.addEventListener('error', onUnplayable, { signal: wanted })
  wanted.addEventListener('abort', () => release(video))
  await new Promise((resolve) => video.addEventListener('loadedmetadata', resolve))
  const size = sizeOf(video)
  if (size.width === 0) throw new Error('No picture')
  const timeline = await import('../../media/video/read-timeline.ts')
    .then(({ readTimeline }) => readTimeline(src, video.duration, wanted))
    .catch(() => steadyTimeline(USUAL_FPS, Number.isFinite(video.duration) ? video.duration : 0))
  const seconds = timeline.startOf(timeline.count)
  const last = middleOf(timeline, timeline.count - 1)
  let held = 0

  function runAt(time: number): void {
    const drift = video.currentTime - Math.min(time, seconds)
    const isAtEnd = video.ended || video.currentTime >= last
    if (Math.abs(drift) > DRIFT.sought || (isAtEnd && time < seconds / 2))
      video.currentTime = Math.min(time, last)
    else if (isAtEnd) video.pause()
    else {
      const correction = Math.abs(drift) > DRIFT.ignored ? drift * CATCH_UP_RATE : 0
      video.playbackRate = Math.round(20 * Math.max(0.5, 1 - correction)) / 20
      // It is refused only when a pause comes first.
      if (video.paused) video.play().catch(() => {})
    }
  }

  return {
    element: video,
    size,
    timeline,
    isReady: () =>
      !video.seeking && (video.readyState >= video.HAVE_FUTURE_DATA || video.currentTime >= last),
    runAt,
    holdAt(time): void {
      held = middleOf(timeline, frameAt(timeline, time))
      holdVideoAt(video, held)
    },
    wait: () => video.pause(),
    pixels: async () => createImageBitmap(await pictureAt(src, held)),
  }
}
