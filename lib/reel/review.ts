// The review stage's own checks, of the files as a player would find them.
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Film, Narration, Storyboard } from '../../schemas/reel.ts'
import { UserError } from '../config/errors.ts'
import { onPath } from '../config/on-path.ts'
import { NEEDS_FFMPEG } from '../media/converters.ts'
import { ffmpeg, run } from './render/programs.ts'
import { checkFilmTools } from './render/tools.ts'

const SLACK_SECONDS = 0.25
const SILENCE_DECIBELS = -60
/** Of 255. */
const LEAST_CONTRAST = 8
const CUE = /^(\S+) --> (\S+)/gm

export interface Remark {
  /** Its place in the storyboard, from 0. */
  scene: number
  problem: string
  remedy: 'drop' | 'rewrite'
}

export interface Review {
  /** What is wrong with the files, a sentence each. No other cut would mend these. */
  faults: string[]
  remarks: Remark[]
}

interface Probed {
  streams: { codec_type: string; width?: number; height?: number; duration?: string }[]
}

function ffprobe(...args: string[]): string[] {
  const [program = ''] = ffmpeg()
  return [(program.startsWith('/') && onPath(join(dirname(program), 'ffprobe'))) || 'ffprobe', ...args]
}

/** Fails, saying what to install, unless a reel can be both drawn and reviewed. */
export async function requireTools(): Promise<void> {
  const missing = (command: string[]): Promise<string[]> =>
    run(command).then(
      () => [],
      () => command.slice(0, 1),
    )
  const [program] = (await Promise.all([ffmpeg('-version'), ffprobe('-version')].map(missing))).flat()
  if (program)
    throw new UserError(
      NEEDS_FFMPEG,
      `A reel needs ffmpeg and ffprobe, and "${program}" does not run. Install them with "brew install ffmpeg" or "sudo apt install ffmpeg", or set DAILIES_FFMPEG to ffmpeg's path.`,
    )
  await checkFilmTools()
}

function secondsIn(stamp = ''): number {
  return stamp.split(':').reduce((sum, part) => sum * 60 + Number(part.replace(',', '.')), 0)
}

export function faultsInSubtitles(subtitles: string, storyboard: Storyboard, film: Film): string[] {
  const cues = Array.from(subtitles.matchAll(CUE), ([, start, end]) => ({
    start: secondsIn(start),
    end: secondsIn(end),
  }))
  const disordered = cues.findIndex(
    ({ start, end }, at) =>
      !(end > start && start >= (cues[at - 1]?.end ?? 0) && end <= film.seconds + SLACK_SECONDS),
  )
  if (disordered >= 0) return [`Subtitle ${disordered + 1} overlaps another, or lies outside the film.`]
  const lacking = film.scenes.findIndex(({ start, end }, scene) => {
    const own = cues.filter((cue) => cue.start >= start - SLACK_SECONDS && cue.end <= end + SLACK_SECONDS)
    return own.length < (storyboard.scenes[scene]?.lines.length ?? 0)
  })
  return lacking < 0 ? [] : [`The subtitles of scene ${lacking + 1} are not on screen while it is.`]
}

async function isSilent(video: string): Promise<boolean> {
  const { log } = await run(
    ffmpeg('-v', 'info', '-i', video, '-vn', '-af', 'volumedetect', '-f', 'null', '-'),
  )
  return !(Number(/max_volume: (\S+)/.exec(log)?.[1]) > SILENCE_DECIBELS)
}

async function faultsInVideo(
  { video, seconds, width, height }: Film,
  { voices }: Narration,
): Promise<string[]> {
  const probed = await run(ffprobe('-v', 'error', '-show_streams', '-of', 'json', video)).catch(() => {})
  if (!probed) return ['ffprobe cannot read the video.']
  const { streams } = JSON.parse(String(probed.output)) as Probed
  const [picture, sound] = ['video', 'audio'].map((type) =>
    streams.find(({ codec_type }) => codec_type === type),
  )
  const lasts = (stream: typeof picture): boolean =>
    Math.abs(Number(stream?.duration) - seconds) <= 2 * SLACK_SECONDS
  if (picture?.width !== width || picture.height !== height)
    return [`It has no picture of ${width}×${height}.`]
  if (!lasts(picture))
    return [`Its picture lasts ${picture.duration} s, and should last ${seconds.toFixed(1)} s.`]
  if (sound && !lasts(sound))
    return [`Its sound lasts ${sound.duration} s, and should last ${seconds.toFixed(1)} s.`]
  return voices.length > 0 && (!sound || (await isSilent(video)))
    ? ['It is silent, though a voice spoke.']
    : []
}

/** One that cannot be read counts as blank. */
async function isBlank(still: string): Promise<boolean> {
  const asGrey = ['-vf', 'scale=160:90', '-pix_fmt', 'gray', '-f', 'rawvideo', '-']
  const { output } = await run(ffmpeg('-i', still, ...asGrey)).catch(() => ({ output: [0] }))
  return Math.max(...output) - Math.min(...output) < LEAST_CONTRAST
}

export async function review(storyboard: Storyboard, narration: Narration, film: Film): Promise<Review> {
  const [ofVideo, isPosterBlank, blanks] = await Promise.all([
    faultsInVideo(film, narration),
    isBlank(film.poster),
    Promise.all(film.scenes.map(({ still }) => isBlank(still))),
  ])
  return {
    faults: [
      ...ofVideo,
      ...faultsInSubtitles(readFileSync(film.subtitles, 'utf8'), storyboard, film),
      ...(isPosterBlank ? ['Its poster is blank.'] : []),
    ],
    remarks: blanks.flatMap((blank, scene) =>
      blank ? [{ scene, problem: 'It is blank.', remedy: 'drop' as const }] : [],
    ),
  }
}
