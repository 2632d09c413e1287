import { createEffect, type JSX, onCleanup } from 'solid-js'
import { prefersStillness, watchViewport } from '../../controls/viewport.ts'
import { lifetime } from '../lifetime.ts'
import { Playable, type Source } from '../playback/playable.tsx'
import { release } from '../playback/release.ts'
import { takeSolo } from '../playback/solo.ts'
import { fault } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { viewOf } from '../view.ts'

/** Loops, muted, while in view. One that the person paused stays paused. */
function Video(props: RendererProps & { source: Source }): JSX.Element {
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
    if (video.videoWidth === 0) source.onUnplayable(fault((words) => words.noPicture))
    else if (view.seconds) video.currentTime = view.seconds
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
      controls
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

export default function VideoPlayer(props: RendererProps): JSX.Element {
  return <Playable {...props}>{(source) => <Video {...props} source={source} />}</Playable>
}
