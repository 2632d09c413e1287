/** Well within a frame, but enough that the browser does not skip the seek. */
const NUDGE_SECONDS = 1e-4

/** Pauses on the picture at a time. */
export function holdVideoAt(video: HTMLVideoElement, seconds: number): void {
  // When a seek comes with the pause, Chromium now and then leaves the last played picture on the screen.
  if (!video.paused)
    video.addEventListener('seeked', () => video.paused && (video.currentTime += NUDGE_SECONDS), {
      once: true,
    })
  video.pause()
  video.currentTime = seconds
}
