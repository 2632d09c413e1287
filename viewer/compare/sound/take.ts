// Both sounds always play, and only one is heard, so a switch has nothing to start.
import type { SiteItem } from '../../../schemas/site.ts'
import { waveformOf } from '../../media/audio/waveform.ts'
import { release } from '../../media/playback/release.ts'
import { readBytes } from '../../media/request.ts'
import { isTooLongToDecode } from '../../media/audio/measures.ts'

/** Too short to hear as a fade, and long enough not to click. */
const FADE_SECONDS = 0.004

export interface Take {
  seconds: number
  outline?: string
  /** `when` is on the output's clock. */
  start: (when: number, from: number) => void
  stop: () => void
  setHeard: (heard: boolean) => void
}

function streamed(audio: HTMLAudioElement): Take {
  return {
    seconds: audio.duration,
    start(_when, from): void {
      if (from >= audio.duration) return
      audio.currentTime = from
      // It is refused only when a pause comes first.
      audio.play().catch(() => {})
    },
    stop: () => audio.pause(),
    setHeard: (heard) => void (audio.muted = !heard),
  }
}

function decoded(buffer: AudioBuffer, output: AudioContext): Take {
  const volume = new GainNode(output, { gain: 0 })
  volume.connect(output.destination)
  let node: AudioBufferSourceNode | undefined
  return {
    seconds: buffer.duration,
    start(when, from): void {
      node = new AudioBufferSourceNode(output, { buffer })
      node.connect(volume)
      node.start(when, from)
    },
    stop: () => node?.stop(),
    setHeard: (heard) => void volume.gain.setTargetAtTime(Number(heard), output.currentTime, FADE_SECONDS),
  }
}

export async function loadTake(
  item: SiteItem,
  url: string,
  output: AudioContext,
  wanted: AbortSignal,
): Promise<Take> {
  const audio = Object.assign(new Audio(), { preload: 'metadata', src: url })
  wanted.addEventListener('abort', () => release(audio))
  await new Promise((resolve, reject) => {
    audio.addEventListener('loadedmetadata', resolve)
    audio.addEventListener('error', reject)
  })
  const isLong = isTooLongToDecode(audio.duration, item.size)
  // A recording with no length in its header must be decoded to learn it.
  const statesLength = Number.isFinite(audio.duration)
  if (isLong && statesLength) return streamed(audio)
  try {
    const { outline } = await waveformOf(url, wanted)
    return { ...decoded(await output.decodeAudioData(await readBytes(url)), output), outline }
  } catch (error) {
    if (statesLength) return streamed(audio)
    throw error
  }
}
