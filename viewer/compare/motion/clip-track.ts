import type { SiteItem } from '../../../schemas/site.ts'
import { FrameWindow } from '../../media/frames/frame-window.ts'
import { paint } from '../../media/frames/paint.ts'
import { frameAt, steadyTimeline } from '../../media/video/timeline.ts'
import type { Track } from './track.ts'
import { USUAL_FPS } from '../../media/playback/rate.ts'

export async function loadClip(item: SiteItem, wanted: AbortSignal, onFailure: () => void): Promise<Track> {
  const { fps = USUAL_FPS } = item
  const frames = new FrameWindow(item)
  wanted.addEventListener('abort', () => frames.keepOnly([]))
  const first = await frames.moveTo(0)
  const size = { width: first.naturalWidth, height: first.naturalHeight }
  const element = Object.assign(document.createElement('canvas'), size, {
    role: 'img',
    className: 'checkered',
  })
  const timeline = steadyTimeline(fps, frames.count / fps)
  let due: number | undefined
  let drawn: number | undefined
  let drawing: Promise<void> | undefined

  function show(seconds: number): void {
    const index = frameAt(timeline, seconds)
    if (index === due) return
    due = index
    drawing = frames.moveTo(index).then((image) => {
      if (index !== due) return
      paint(element, image, [size.width, size.height])
      drawn = index
    }, onFailure)
  }

  return {
    element,
    size,
    timeline,
    isReady: () => drawn === due,
    runAt: show,
    holdAt: show,
    wait: () => {},
    async pixels(): Promise<ImageBitmap> {
      await drawing
      return createImageBitmap(element)
    },
  }
}
