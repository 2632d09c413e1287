import { createEffect, type JSX, onCleanup } from 'solid-js'
import { prefersStillness, watchViewport } from '../controls/viewport.ts'
import { strings } from '../text/strings.ts'
import type { RendererProps } from './renderer.ts'

/** Loops, muted, while in view. One that the person paused stays paused. */
export function VideoPlayer(props: RendererProps): JSX.Element {
  const [inView, watch] = watchViewport('inView')
  const fail = (): void => props.onFailure(strings.failure.video)
  let video!: HTMLVideoElement
  let resumes = !prefersStillness()

  createEffect(() => {
    if (!inView()) return
    // A refused autoplay leaves the controls, and a bad file raises `error`.
    if (resumes) video.play().catch(() => {})
    onCleanup(() => {
      resumes = !video.paused
      video.pause()
    })
  })

  return (
    <video
      ref={(element) => {
        video = element
        video.muted = true
        watch(video)
      }}
      src={props.item.url}
      aria-label={props.item.name}
      preload="metadata"
      controls
      loop
      playsinline
      onError={fail}
      // With sound that it knows and a picture that it does not, a browser plays on without an error.
      onLoadedMetadata={() => video.videoWidth === 0 && fail()}
    />
  )
}
