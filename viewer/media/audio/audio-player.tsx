import { createEffect, createSignal, type JSX, onCleanup } from 'solid-js'
import { PickingMode } from '../../annotate/picking/marks.tsx'
import { onVisit, placeOf } from '../../annotate/picking/places.ts'
import { soundBetween, SoundPicker } from '../../annotate/picking/sound/sound-picker.tsx'
import { pickingWords } from '../../annotate/picking/words.ts'
import { IconButton } from '../../controls/icon-button.tsx'
import { PlayControl } from '../controls.tsx'
import { lifetime } from '../lifetime.ts'
import { Playable, type Source } from '../playback/playable.tsx'
import { release } from '../playback/release.ts'
import { Scrubber } from '../playback/scrubber.tsx'
import { takeSolo } from '../playback/solo.ts'
import { fault } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { viewOf } from '../view.ts'
import { words } from '../words.ts'
import { gaplessVoice, streamedVoice, type Voice } from './voice.ts'
import { waveformOf } from './waveform.ts'
import { clock, isTooLongToDecode } from './measures.ts'
import './audio-player.css'

/** For judging a sound that does not state its length. */
const LEAST_BYTES_A_SECOND = 4000

function Sound(props: RendererProps & { source: Source }): JSX.Element {
  const { item, source, pointing } = props
  const view = viewOf(item)
  const alive = lifetime()
  const [playing, setPlaying] = createSignal(false)
  const [loops, setLoops] = createSignal(false)
  const [position, setPosition] = createSignal(view.seconds ?? 0)
  const [duration, setDuration] = createSignal(0)
  const [waveform, setWaveform] = createSignal<string>()
  const audio = Object.assign(new Audio(), { preload: 'metadata', src: source.url })
  const streamed = streamedVoice(audio, rewind)
  const gapless = gaplessVoice(source.url, rewind)
  let preferred: Voice = streamed
  let voice: Voice = streamed
  /** The end of the note's range that is playing. */
  let stopAt = Infinity

  function pause(): void {
    setPosition((last) => voice.position() ?? last)
    voice.stop()
    setPlaying(false)
    stopAt = Infinity
  }

  function rewind(): void {
    pause()
    setPosition(0)
  }

  function play(): void {
    takeSolo(pause)
    voice.stop()
    const tried = (voice = preferred)
    setPlaying(true)
    tried.start(position() < (duration() || Infinity) ? position() : 0).catch(() => {
      if (tried === streamed) return pause()
      preferred = streamed
      if (playing()) play()
    })
  }

  function seek(seconds: number): void {
    setPosition(seconds)
    stopAt = Infinity
    if (playing()) play()
  }

  function visit(start: number, end?: number): void {
    pause()
    setPosition(start)
    if (end === undefined) return
    play()
    stopAt = end
  }

  /** Enter points at the playhead, and with Shift from the draft to there. */
  function pointByKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !pointing?.tool() || !(event.target instanceof HTMLInputElement)) return
    event.preventDefault()
    event.stopPropagation()
    const start = event.shiftKey ? placeOf('sound', pointing.draft())?.time : undefined
    pointing.setDraft(soundBetween(position(), start))
  }

  // A recording with no length in its header reports Infinity until it has played through.
  const statedLength = (): number | undefined =>
    Number.isFinite(audio.duration) ? audio.duration : undefined

  async function decodeIfShort(): Promise<void> {
    const stated = statedLength()
    const seconds = stated ?? item.size / LEAST_BYTES_A_SECOND
    if (isTooLongToDecode(seconds, item.size)) return
    preferred = gapless
    try {
      const decoded = await waveformOf(source.url, alive)
      setWaveform(decoded.outline)
      setDuration(decoded.seconds)
    } catch {
      preferred = streamed
      if (!stated) giveUp()
    }
  }

  function giveUp(): void {
    source.onUnplayable(fault(({ noSound }) => noSound))
  }

  audio.addEventListener('durationchange', () => setDuration((known) => statedLength() ?? known), {
    signal: alive,
  })
  audio.addEventListener('loadedmetadata', () => void decodeIfShort(), { signal: alive })
  audio.addEventListener('error', giveUp, { signal: alive })
  createEffect(() => [streamed, gapless].forEach((each) => each.setLoop(loops())))
  createEffect(() => (view.seconds = position()))
  createEffect(() => {
    if (!playing()) return
    let request = requestAnimationFrame(function follow(): void {
      setPosition((last) => voice.position() ?? last)
      if (position() >= stopAt) visit(stopAt)
      else request = requestAnimationFrame(follow)
    })
    onCleanup(() => cancelAnimationFrame(request))
  })
  if (pointing) onVisit(pointing, 'sound', ({ time, endTime }) => visit(time, endTime))
  onCleanup(() => {
    voice.stop()
    release(audio)
  })

  return (
    <div class="audio-player">
      <PlayControl name={item.name} playing={playing()} onClick={() => (playing() ? pause() : play())} />
      <div class="audio-track" on:keydown={pointByKey}>
        <Scrubber
          name={item.name}
          value={position()}
          max={duration()}
          step="any"
          valueText={clock(position(), duration())}
          shape={waveform()}
          onSeek={seek}
        />
        {pointing && <SoundPicker pointing={pointing} duration={duration()} waveform={waveform()} />}
      </div>
      <span>
        <span class="audio-position">{clock(position(), duration())} / </span>
        {clock(duration(), duration())}
      </span>
      <IconButton
        icon="loop"
        label={words.loop(item.name)}
        pressed={loops()}
        onClick={() => setLoops(!loops())}
      />
      {pointing && <PickingMode pointing={pointing} hint={pickingWords.soundHint} />}
    </div>
  )
}

export default function AudioPlayer(props: RendererProps): JSX.Element {
  return <Playable {...props}>{(source) => <Sound {...props} source={source} />}</Playable>
}
