// Mixes each scene's speech over the sound of its clip.
import { appendFile, readFile, writeFile } from 'node:fs/promises'
import { oneLine } from '../../config/plain-text.ts'
import { decodeSound, evened, limited, SAMPLE_RATE, samplesOf, WAV_HEADER_BYTES } from '../voice/samples.ts'
import { progress } from './look.ts'
import { soundOf } from './sources.ts'
import type { Studio } from './studio.ts'
import type { TimedScene } from './timeline.ts'

const ALONE = 0.7
const UNDER_SPEECH = 0.16
const DUCK_SECONDS = 0.3

type Desk = Pick<Studio, 'sourceOf' | 'signal' | 'warn'>

async function ownSound(
  { scene, seconds }: TimedScene,
  { sourceOf, signal, warn }: Desk,
): Promise<Int16Array> {
  const media = scene.kind === 'wipe' ? scene.after : 'media' in scene ? scene.media : undefined
  const path = media && soundOf(sourceOf(media))
  if (!path) return new Int16Array()
  return decodeSound(path, { channels: 2, seconds, signal }).then(evened, () => {
    signal.throwIfAborted()
    warn(`The sound of ${oneLine(media.name)} could not be decoded, so it is left out.`)
    return new Int16Array()
  })
}

async function mix(timed: TimedScene, desk: Desk): Promise<Int16Array> {
  const mixed = new Int16Array(2 * Math.round(timed.seconds * SAMPLE_RATE))
  const spoken = timed.lines.filter(({ clip }) => clip)
  const own = await ownSound(timed, desk)
  for (let at = 0; at < Math.min(own.length, mixed.length); at++) {
    const now = at / 2 / SAMPLE_RATE
    let fromSpeech = Infinity
    for (const { start, seconds } of spoken)
      fromSpeech = Math.min(fromSpeech, Math.max(start - now, now - start - seconds))
    const gain = UNDER_SPEECH + (ALONE - UNDER_SPEECH) * progress(fromSpeech, 0.1, DUCK_SECONDS)
    mixed[at] = own[at]! * gain * progress(now, 0, 0.02) * progress(timed.seconds - now, 0, DUCK_SECONDS)
  }
  for (const { clip, start } of spoken) {
    const speech = samplesOf((await readFile(clip!)).subarray(WAV_HEADER_BYTES))
    const first = 2 * Math.round(start * SAMPLE_RATE)
    for (let at = 0; at < 2 * speech.length; at++)
      mixed[first + at] = limited(mixed[first + at]! + speech[at >> 1]!)
  }
  return mixed
}

/** As raw stereo samples, a scene at a time. */
export async function writeSoundtrack(path: string, scenes: TimedScene[], desk: Desk): Promise<void> {
  await writeFile(path, '')
  for (const timed of scenes) await appendFile(path, new Uint8Array((await mix(timed, desk)).buffer))
}
