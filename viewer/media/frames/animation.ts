// The frames of an animated GIF, WebP, AVIF or PNG, since no browser tells which one an `<img>` is showing.
import type { SiteItem } from '../../../schemas/site.ts'
import { readBytes } from '../request.ts'
import { listedTimeline } from '../video/timeline.ts'
import type { FrameSource } from './frame-source.ts'

/** A frame's duration is known only by decoding it, and the decoder may keep every frame. */
const MOST_PIXELS = 250_000_000
/** Browsers play a frame of 10 ms or less for 100 ms. */
const SHORTEST_SECONDS = 0.011
const USUAL_SECONDS = 0.1

async function readFrames(decoder: ImageDecoder, item: SiteItem): Promise<FrameSource | undefined> {
  await Promise.all([decoder.tracks.ready, decoder.completed])
  const count = decoder.tracks.selectedTrack?.frameCount ?? 0
  if (count < 2 || count * (item.width ?? 0) * (item.height ?? 0) > MOST_PIXELS) return undefined

  const starts: number[] = []
  let end = 0
  for (let frameIndex = 0; frameIndex < count; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex })
    const seconds = (image.duration ?? 0) / 1e6
    image.close()
    starts.push(end)
    end += seconds < SHORTEST_SECONDS ? USUAL_SECONDS : seconds
  }

  async function drawOn(canvas: HTMLCanvasElement, frameIndex: number): Promise<HTMLCanvasElement> {
    const { image } = await decoder.decode({ frameIndex })
    Object.assign(canvas, { width: image.displayWidth, height: image.displayHeight })
    canvas.getContext('2d')?.drawImage(image, 0, 0)
    image.close()
    return canvas
  }

  const playhead = document.createElement('canvas')
  return {
    timeline: listedTimeline(starts, end),
    moveTo: (index) => drawOn(playhead, index),
    pictureOf: (index) => drawOn(document.createElement('canvas'), index),
  }
}

/** Undefined for a picture that is still, too long or damaged, and in a browser that cannot take it apart. */
export async function openAnimation(item: SiteItem, wanted: AbortSignal): Promise<FrameSource | undefined> {
  if (typeof ImageDecoder === 'undefined') return undefined
  try {
    const decoder = new ImageDecoder({ data: await readBytes(item.url), type: item.mime })
    const frames = wanted.aborted ? undefined : await readFrames(decoder, item)
    if (frames && !wanted.aborted) {
      wanted.addEventListener('abort', () => decoder.close())
      return frames
    }
    decoder.close()
  } catch (error) {
    console.warn(error)
  }
  return undefined
}
