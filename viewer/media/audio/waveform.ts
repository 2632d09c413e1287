import { createQueue } from '../queue.ts'
import { readBytes } from '../request.ts'

const COLUMNS = 400
/** Half the usual rate halves the memory, and loses nothing that shows. */
const SAMPLE_RATE = 22_050
/** Silence is a thin line rather than nothing. */
const LEAST_HEIGHT = 1.5

const inTurn = createQueue()

function peaksOf(sound: AudioBuffer): number[] {
  const channels = Array.from({ length: sound.numberOfChannels }, (_, index) => sound.getChannelData(index))
  const edge = (column: number): number => Math.floor((column * sound.length) / COLUMNS)
  return Array.from({ length: COLUMNS }, (_, column) => {
    let peak = 0
    for (const samples of channels) {
      for (let index = edge(column), end = edge(column + 1); index <= end; index++)
        peak = Math.max(peak, Math.abs(samples[index] ?? 0))
    }
    return Math.min(peak, 1)
  })
}

export interface Waveform {
  /** On a grid of 100 × 100. It is not normalised, so that two takes can be compared for level. */
  outline: string
  seconds: number
}

export function waveformOf(url: string, wanted: AbortSignal): Promise<Waveform> {
  return inTurn(async () => {
    wanted.throwIfAborted()
    const sound = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await readBytes(url))
    // The square root keeps quiet passages visible.
    const heights = peaksOf(sound).map((peak) => Math.max(50 * Math.sqrt(peak), LEAST_HEIGHT))
    const side = (sign: number): string[] =>
      heights.map(
        (height, column) =>
          `${((100 * column) / (COLUMNS - 1)).toFixed(2)} ${(50 + sign * height).toFixed(1)}`,
      )
    return { outline: `M${[...side(-1), ...side(1).toReversed()].join(' ')}z`, seconds: sound.duration }
  })
}
