import type { Size } from '../picture/fit.ts'

/** Call it as the metadata arrives, and keep the answer: after a seek, Firefox gives 0 by 0 for a moment. */
export function sizeOf(video: HTMLVideoElement): Size {
  return { width: video.videoWidth, height: video.videoHeight }
}
