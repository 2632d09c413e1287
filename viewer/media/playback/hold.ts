/**
 * Chromium drops a picture that follows closely on another, and leaves the earlier one on the screen.
 * While a frame callback waits, it goes on painting the current one.
 */
function keepPainting(this: HTMLVideoElement): void {
  this.requestVideoFrameCallback?.(() => {})
}

/** Pauses on the picture at a time. */
export function holdVideoAt(video: HTMLVideoElement, seconds: number): void {
  video.addEventListener('seeked', keepPainting)
  video.pause()
  video.currentTime = seconds
}
