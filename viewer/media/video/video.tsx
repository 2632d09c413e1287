import { createEffect, type JSX, onCleanup } from 'solid-js'
import { prefersStillness, watchViewport } from '../../controls/viewport.ts'
import { lifetime } from '../lifetime.ts'
import type { Source } from '../playback/playable.tsx'
import { release } from '../playback/release.ts'
import { takeSolo } from '../playback/solo.ts'
import { fault } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { viewOf } from '../view.ts'

export interface VideoProps extends RendererProps {
  source: Source
  /** Given by a parent that brings its own controls: the style that fits the picture to its screen. */
  fit?: JSX.CSSProperties
  onReady?: (video: HTMLVideoElement) => void
}

/** Loops, muted, while in view. One that the person paused stays paused. */
export function Video(props: VideoProps): JSX.Element {
  const { item, source } = props
  const view = viewOf(item)
  const alive = lifetime()
  const [inView, watch] = watchViewport('inView')
  const mute = (): void => void (video.muted = true)
  let video!: HTMLVideoElement

  function claimSound(): void {
    if (!video.muted && !video.paused) takeSolo(mute)
  }

  function start(): void {
    // With sound that it knows and a picture that it does not, a browser plays on without an error.
    if (video.videoWidth === 0) return source.onUnplayable(fault((words) => words.noPicture))
    if (view.seconds) video.currentTime = view.seconds
    props.onReady?.(video)
  }

  createEffect(() => {
    if (!inView()) return video.pause()
    // A refused autoplay leaves the controls, and a bad file raises `error`.
    if (!(view.paused ?? prefersStillness())) video.play().catch(() => {})
  })
  onCleanup(() => release(video))

  return (
    <video
      ref={(element) => {
        video = element
        mute()
        watch(video)
      }}
      src={source.url}
      poster={item.poster}
      aria-label={item.name}
      preload="metadata"
      classList={{ fitted: Boolean(props.fit) }}
      style={props.fit}
      controls={!props.fit}
      loop
      playsinline
      onError={() => source.onUnplayable()}
      onLoadedMetadata={start}
      onTimeUpdate={() => alive.aborted || (view.seconds = video.currentTime)}
      onVolumeChange={claimSound}
      onPlay={() => {
        view.paused = false
        claimSound()
      }}
      onPause={() => inView() && !alive.aborted && !video.error && (view.paused = true)}
    />
  )
}
