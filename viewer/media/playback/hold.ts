/** Well within a frame, but enough that the browser does not skip the seek. */
const NUDGE_SECONDS = 1e-4

/** Pauses on the picture at a time. `wasPlaying` is for a caller that may have paused it a moment ago. */
export function holdVideoAt(video: HTMLVideoElement, seconds: number, wasPlaying = !video.paused): void {
  // When a seek comes with the pause, Chromium now and then leaves the last played picture on the screen.
  if (wasPlaying)
    video.addEventListener('seeked', () => video.paused && (video.currentTime += NUDGE_SECONDS), {
      once: true,
    })
  video.pause()
  video.currentTime = seconds
}
