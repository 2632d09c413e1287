// Sound as 16-bit samples.
import { ffmpeg, guardedInput, run } from '../render/programs.ts'

export const SAMPLE_RATE = 48_000
export const WAV_HEADER_BYTES = 44
const FULL = 32_767
const BLOCK = SAMPLE_RATE / 100
/** About -17 dB, where feeds put speech. */
const EVEN_LEVEL = 0.14 * FULL
const SILENCE = 0.002 * FULL
const MOST_GAIN = 16
const KNEE = 0.6 * FULL
const CEILING = 0.88 * FULL

export function samplesOf(bytes: Uint8Array): Int16Array {
  // Copied, since a Buffer may start at an odd address.
  return new Int16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)
}

export async function decodeSound(
  path: string,
  { channels, seconds, signal }: { channels: number; seconds: number; signal?: AbortSignal },
): Promise<Int16Array> {
  const shape = ['-t', String(seconds), '-ac', String(channels), '-ar', String(SAMPLE_RATE)]
  // A track that starts late keeps its place against the picture.
  const track = ['-map', '0:a:0', '-af', 'aresample=async=1:first_pts=0']
  const { output } = await run(ffmpeg(...guardedInput(path), ...track, ...shape, '-f', 's16le', '-'), {
    signal,
  })
  return samplesOf(output)
}

/** The root mean square of each block. */
export function levelsOf(samples: Int16Array, block: number = BLOCK): number[] {
  const levels: number[] = []
  for (let from = 0; from < samples.length; from += block) {
    const end = Math.min(samples.length, from + block)
    let energy = 0
    for (let at = from; at < end; at++) energy += samples[at]! ** 2
    levels.push(Math.sqrt(energy / (end - from)))
  }
  return levels
}

function pauseLevel(levels: number[]): number {
  return Math.max(SILENCE, levels.reduce((most, level) => Math.max(most, level), 0) / 40)
}

/** Without the silence at either end, so that its length is the time that it speaks. */
export function trimmed(samples: Int16Array): Int16Array {
  const levels = levelsOf(samples)
  const pause = pauseLevel(levels)
  const first = levels.findIndex((level) => level > pause)
  const last = levels.findLastIndex((level) => level > pause)
  // The margins keep soft consonants.
  return first < 0 ? new Int16Array() : samples.subarray(Math.max(0, first - 4) * BLOCK, (last + 7) * BLOCK)
}

/** Rounds a peak off where it would clip. */
export function limited(sample: number): number {
  const over = Math.abs(sample) - KNEE
  return over <= 0
    ? sample
    : Math.sign(sample) * (KNEE + (CEILING - KNEE) * Math.tanh(over / (CEILING - KNEE)))
}

/** At the reel's one loudness. Pauses do not count. */
export function evened(samples: Int16Array): Int16Array {
  const levels = levelsOf(samples)
  const pause = pauseLevel(levels)
  const sounding = levels.filter((level) => level > pause)
  if (sounding.length === 0) return samples
  const level = Math.sqrt(sounding.reduce((sum, each) => sum + each ** 2, 0) / sounding.length)
  const gain = Math.min(MOST_GAIN, EVEN_LEVEL / level)
  return samples.map((sample) => limited(sample * gain))
}

export function monoWav(samples: Int16Array): Buffer {
  const header = Buffer.alloc(WAV_HEADER_BYTES)
  header.write('RIFF....WAVEfmt ')
  header.writeUInt32LE(WAV_HEADER_BYTES - 8 + samples.byteLength, 4)
  header.writeUInt32LE(16, 16)
  header.writeUInt16LE(1, 20) // PCM
  header.writeUInt16LE(1, 22) // channels
  header.writeUInt32LE(SAMPLE_RATE, 24)
  header.writeUInt32LE(SAMPLE_RATE * 2, 28)
  header.writeUInt16LE(2, 32) // bytes in a sample
  header.writeUInt16LE(16, 34)
  header.write('data', 36)
  header.writeUInt32LE(samples.byteLength, 40)
  return Buffer.concat([header, Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength)])
}
