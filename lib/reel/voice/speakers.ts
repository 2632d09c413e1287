// The programs that can speak. A line reaches each on stdin or in a file, never as an argument.
import { existsSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { UserError } from '../../config/errors.ts'
import { onPath } from '../../config/on-path.ts'
import { oneLine } from '../../config/plain-text.ts'
import { removeFile, replaceFile } from '../../config/private-files.ts'
import { ffmpeg, run } from '../render/programs.ts'

export interface Line {
  text: string
  language: string
}

export interface Speaker {
  name: string
  canSpeak(line: Line): boolean
  speak(line: Line, file: string, signal?: AbortSignal): Promise<unknown>
}

/** Without the marks that a voice would spell out, or obey as `[[commands]]`. */
function speakable(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/\s*[—–→·]\s*/g, ', ')
    .replace(/#(?=\d)/g, 'number ')
    .replace(/[[\]{}<>`*_|\\/“”"…\p{Extended_Pictographic}]/gu, ' ')
    .replace(/(\p{Ll}{2})(\p{Lu})/gu, '$1 $2')
}

async function systemVoice(): Promise<Speaker | undefined> {
  // Elsewhere, `say` is another program.
  if (process.platform !== 'darwin' || !onPath('say')) return undefined
  const listed = Array.from(
    String((await run(['say', '-v', '?'])).output).matchAll(/^(.+?) +([a-z]{2})_\w+ +#/gm),
  )
  const voiceFor = (language: string): string | undefined => {
    const names = listed.filter((voice) => voice[2] === language).map((voice) => voice[1]!)
    // The list starts with novelty voices, and those that serve many languages are the least natural.
    return (
      names.find((name) => /^(?:Samantha|Daniel)\b/.test(name)) ??
      names.find((name) => !name.includes('(')) ??
      names[0]
    )
  }
  return {
    name: 'say',
    canSpeak: ({ language }) => voiceFor(language) !== undefined,
    speak: ({ text, language }, file, signal) =>
      run(['say', '-v', voiceFor(language)!, '--data-format=LEI16@22050', '-o', file, '-f', '-'], {
        input: speakable(text),
        signal,
      }),
  }
}

async function flite(): Promise<Speaker | undefined> {
  const program = onPath('flite')
  if (!program && !/ flite /.test(String((await run(ffmpeg('-filters'))).output))) return undefined
  return {
    name: 'flite',
    canSpeak: ({ language }) => language === 'en',
    async speak({ text }, file, signal) {
      // Named from inside its folder, so that no path is part of a filter graph.
      const script = `${basename(file)}.txt`
      replaceFile(
        `${file}.txt`,
        `${speakable(text)
          .normalize('NFKD')
          .replace(/[^ -~]/g, '')}\n`,
      )
      const command = program
        ? [program, '-voice', 'slt', '-f', script, '-o', file]
        : ffmpeg('-f', 'lavfi', '-i', `flite=textfile=${script}:voice=slt`, file)
      await run(command, { cwd: dirname(file), signal }).finally(() => removeFile(`${file}.txt`))
    },
  }
}

async function espeak(): Promise<Speaker | undefined> {
  if (!onPath('espeak-ng')) return undefined
  const voices: Record<string, string> = { en: 'en-us', zh: 'cmn' }
  return {
    name: 'espeak-ng',
    // It reads kana, but says "Chinese letter" for each kanji.
    canSpeak: ({ text, language }) => language !== 'und' && (language === 'zh' || !/\p{sc=Han}/u.test(text)),
    speak: ({ text, language }, file, signal) =>
      run(['espeak-ng', '-v', voices[language] ?? language, '-s', '165', '-b', '1', '-w', file, '--stdin'], {
        input: speakable(text),
        signal,
      }),
  }
}

function commandVoice(command: string[]): Speaker {
  return {
    name: basename(command[0] ?? ''),
    canSpeak: () => true,
    async speak({ text }, file, signal) {
      const filled = command.map((word) => word.replaceAll('{out}', () => file))
      const { output } = await run(filled, { input: `${text}\n`, signal })
      if (!existsSync(file)) replaceFile(file, output)
    },
  }
}

const BUILT_IN = new Map([
  ['say', systemVoice],
  ['flite', flite],
  ['espeak-ng', espeak],
])

/** The best first. */
export async function findSpeakers(voice: string | string[]): Promise<Speaker[]> {
  if (Array.isArray(voice)) return [commandVoice(voice)]
  if (voice === 'none') return []
  if (voice === 'auto')
    return (await Promise.all(Array.from(BUILT_IN.values(), (find) => find()))).flatMap(
      (found) => found ?? [],
    )
  const find = BUILT_IN.get(voice)
  if (!find) return [commandVoice([voice])]
  const speaker = await find()
  if (speaker) return [speaker]
  throw new UserError(
    'no-voice',
    `The voice ${oneLine(voice)} is not installed. Install it, or choose auto or none.`,
  )
}
