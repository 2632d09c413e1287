// The voice stage: a clip for each narration line, so that every line's length is exact.
import { resolve } from 'node:path'
import type { Narration, Storyboard, VoicedLine, VoiceOptions } from '../../../schemas/reel.ts'
import { messageOf, UserError } from '../../config/errors.ts'
import { counted, oneLine } from '../../config/plain-text.ts'
import { makeFolder, removeFile, replaceFile, uniqueName } from '../../config/private-files.ts'
import { languageOf, readingSeconds } from './language.ts'
import { decodeSound, evened, monoWav, SAMPLE_RATE, trimmed } from './samples.ts'
import { findSpeakers, type Line, type Speaker } from './speakers.ts'

export const LONGEST_VOICED_LINE = 600
const LONGEST_SPEECH_SECONDS = 90

async function record(speaker: Speaker, line: Line, clip: string, signal?: AbortSignal): Promise<VoicedLine> {
  const take = resolve(clip, `../take-${uniqueName()}.wav`)
  try {
    await speaker.speak(line, take, signal)
    const sound = await decodeSound(take, { channels: 1, seconds: LONGEST_SPEECH_SECONDS, signal }).catch(
      (error) => {
        throw error instanceof UserError ? error : new Error('what it wrote is not sound')
      },
    )
    const speech = evened(trimmed(sound))
    if (speech.length === 0) throw new Error('it was silent')
    replaceFile(clip, monoWav(speech))
    return { clip, seconds: speech.length / SAMPLE_RATE }
  } finally {
    removeFile(take)
  }
}

export async function voiceStoryboard(storyboard: Storyboard, options: VoiceOptions): Promise<Narration> {
  const { folder, signal, voice = 'auto' } = options
  makeFolder(folder)
  const speakers = await findSpeakers(voice)
  const script = storyboard.scenes.flatMap(({ lines }) => lines.map(({ text }) => text))
  const voices = new Set<string>()
  const warnings = new Set<string>()
  let done = 0
  let unspoken = 0

  async function voiceLine(text: string): Promise<VoicedLine> {
    const line = { text, language: languageOf(text, script.join(' ')) }
    const able = speakers.filter((speaker) => speaker.canSpeak(line))
    if (able.length === 0) unspoken++
    for (const speaker of able) {
      try {
        const voiced = await record(speaker, line, resolve(folder, `line-${done + 1}.wav`), signal)
        voices.add(speaker.name)
        return voiced
      } catch (error) {
        signal?.throwIfAborted()
        if (error instanceof UserError) throw error
        warnings.add(`The voice ${oneLine(speaker.name)} could not speak a line: ${messageOf(error)}.`)
      }
    }
    return { seconds: readingSeconds(text) }
  }

  const scenes: VoicedLine[][] = []
  for (const { lines } of storyboard.scenes) {
    const voiced: VoicedLine[] = []
    for (const { text } of lines) {
      voiced.push(await voiceLine(oneLine(text, LONGEST_VOICED_LINE)))
      done++
      options.onProgress?.(done / script.length)
    }
    scenes.push(voiced)
  }
  if (speakers.length === 0 && voice !== 'none')
    warnings.add('No voice was found, so the reel has captions alone. Install flite or espeak-ng for one.')
  else if (speakers.length > 0 && unspoken > 0)
    warnings.add(`Captions alone carry ${counted(unspoken, 'line')} in a language that no voice here speaks.`)
  return { voices: [...voices], scenes, warnings: [...warnings] }
}
