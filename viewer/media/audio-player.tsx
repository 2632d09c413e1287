import { createSignal, type JSX } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import { formatDuration } from '../text/measures.ts'
import { strings } from '../text/strings.ts'
import type { RendererProps } from './renderer.ts'
import './audio-player.css'

export function AudioPlayer(props: RendererProps): JSX.Element {
  const [playing, setPlaying] = createSignal(false)
  const [position, setPosition] = createSignal(0)
  const [duration, setDuration] = createSignal(0)
  let audio!: HTMLAudioElement

  function toggle(): void {
    if (playing()) audio.pause()
    else audio.play().catch(console.warn)
  }

  return (
    <div class="audio-player">
      <audio
        ref={(element) => (audio = element)}
        src={props.item.url}
        preload="metadata"
        onPlay={() => setPlaying(true)}
        onPause={() => setPlaying(false)}
        onTimeUpdate={() => setPosition(audio.currentTime)}
        onDurationChange={() => setDuration(Number.isFinite(audio.duration) ? audio.duration : 0)}
        onError={() => props.onFailure(strings.failure.audio)}
      />
      <IconButton
        icon={playing() ? 'pause' : 'play'}
        label={(playing() ? strings.file.pause : strings.file.play)(props.item.name)}
        onClick={toggle}
      />
      <input
        type="range"
        step="any"
        max={duration()}
        value={position()}
        style={{ '--played': `${(100 * position()) / (duration() || 1)}%` }}
        aria-label={strings.file.seek(props.item.name)}
        aria-valuetext={formatDuration(position())}
        onInput={({ currentTarget }) => (audio.currentTime = setPosition(currentTarget.valueAsNumber))}
      />
      <span>
        {formatDuration(position())} / {formatDuration(duration())}
      </span>
    </div>
  )
}
