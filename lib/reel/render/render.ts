// The render stage. One scene's layers are in memory at a time, and frames go straight to the encoder.
import { renameSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import {
  type Film,
  mediaOf,
  type Narration,
  type RenderOptions,
  type SceneMedia,
  type Storyboard,
  textOf,
} from '../../../schemas/reel.ts'
import { UserError } from '../../config/errors.ts'
import { listFolder, makeFolder, replaceFile, uniqueName } from '../../config/private-files.ts'
import { loadSharp } from '../../media/sharp-picture.ts'
import { CJK } from '../voice/language.ts'
import { even, paint, type Raster, solid, toRgb } from './canvas.ts'
import { captionLayers, type Cue, cuesOf, toSubRip } from './captions.ts'
import { startEncoder } from './encoder.ts'
import { COLOURS, easeOut, FPS, HEIGHT, progress, WIDTH } from './look.ts'
import { progressMark } from './progress-mark.ts'
import { layersOf } from './scenes/layers.ts'
import { writeSoundtrack } from './soundtrack.ts'
import { probeSource, type Source } from './sources.ts'
import type { Studio } from './studio.ts'
import { timeScenes } from './timeline.ts'
import { checkFilmTools, hasCjkFont } from './tools.ts'

const CROSSFADE_SECONDS = 0.35
const SCRATCH = 'rendering-'

async function writeJpeg(path: string, frame: Raster): Promise<void> {
  const picture = loadSharp()(toRgb(frame), {
    raw: { width: frame.width, height: frame.height, channels: 3 },
  })
  replaceFile(path, await picture.jpeg({ quality: 90, chromaSubsampling: '4:4:4' }).toBuffer())
}

async function shoot(
  storyboard: Storyboard,
  narration: Narration,
  { folder, scale, signal, ...options }: RenderOptions & { scale: number; signal: AbortSignal },
  scratch: string,
): Promise<Film> {
  const codec = await checkFilmTools()
  const warnings = new Set<string>()
  if (storyboard.scenes.flatMap(textOf).join('').match(CJK) && !(await hasCjkFont()))
    warnings.add('No font here has Chinese, Japanese or Korean letters. Install one, such as fonts-noto-cjk.')
  const sources = new Map<SceneMedia, Source>()
  for (const media of storyboard.scenes.flatMap(mediaOf))
    sources.set(media, await probeSource(media, scratch, signal))
  const desk = {
    signal,
    sourceOf: (media: SceneMedia) => sources.get(media)!,
    warn: (warning: string) => void warnings.add(warning),
  }

  const timeline = timeScenes(storyboard, narration, desk.sourceOf)
  const film: Film = {
    video: resolve(folder, 'reel.mp4'),
    subtitles: resolve(folder, 'reel.srt'),
    poster: resolve(folder, 'poster.jpg'),
    seconds: timeline.reduce((sum, { seconds }) => sum + seconds, 0),
    width: even(WIDTH * scale),
    height: even(HEIGHT * scale),
    scenes: timeline.map(({ start, seconds }, index) => ({
      start,
      end: start + seconds,
      still: resolve(folder, `scene-${index + 1}.jpg`),
    })),
    warnings: [],
  }
  const cues: Cue[][] = []
  for (const timed of timeline) cues.push(await cuesOf(timed))
  replaceFile(film.subtitles, toSubRip(cues.flat()))
  const soundtrack = join(scratch, 'sound.pcm')
  await writeSoundtrack(soundtrack, timeline, desk)

  const output = join(scratch, 'reel.mp4')
  // ffmpeg refuses an empty subtitle file.
  const subtitles = cues.flat().length > 0 ? film.subtitles : undefined
  const encoder = startEncoder({ ...film, codec, soundtrack, subtitles, output, signal })
  const blank = solid(film.width, film.height, COLOURS.page)
  const canvas = { ...blank, planes: blank.planes.slice() }
  const outgoing = { ...blank, planes: blank.planes.slice() }
  const mark = progressMark(timeline, canvas, scale)

  for (const [index, { scene, start, seconds }] of timeline.entries()) {
    const cut = new AbortController()
    const studio: Studio = { ...desk, scale, seconds, signal: AbortSignal.any([signal, cut.signal]) }
    const layers = await layersOf(scene, storyboard, studio)
    const captions = await captionLayers(cues[index]!, start, studio)
    const frames = Math.round(seconds * FPS)
    // Late enough for every move to have ended. A clip may well end on black.
    const stillFrame = scene.kind === 'clip' ? frames >> 1 : frames - FPS / 3
    for (let frame = 0; frame < frames; frame++) {
      const now = frame / FPS
      canvas.planes.set(blank.planes)
      for (const layer of layers) await layer(canvas, now)
      if (index > 0)
        paint(canvas, outgoing, { x: 0, y: 0, opacity: 1 - easeOut(progress(now, 0, CROSSFADE_SECONDS)) })
      if (frame === frames - 1) outgoing.planes.set(canvas.planes)
      if (index === 0 && frame === stillFrame) await writeJpeg(film.poster, canvas)
      for (const caption of captions) await caption(canvas, now)
      mark(start + now)
      if (frame === stillFrame) await writeJpeg(film.scenes[index]!.still, canvas)
      await encoder.write(canvas)
      if (frame % FPS === 0) options.onProgress?.((start + now) / film.seconds)
    }
    cut.abort()
  }
  await encoder.finish()
  renameSync(output, film.video)
  options.onProgress?.(1)
  return { ...film, warnings: [...warnings] }
}

export async function renderFilm(
  storyboard: Storyboard,
  narration: Narration,
  options: RenderOptions,
): Promise<Film> {
  const { folder, scale = 1 } = options
  if (!(scale >= 0.1 && scale <= 3))
    throw new UserError('reel-scale', 'The scale must be from 0.1 to 3. 1 is 1280×720.')
  if (storyboard.scenes.length === 0)
    throw new UserError('reel-empty', 'The storyboard has no scene to render.')
  const sweep = (): void => {
    for (const name of listFolder(folder))
      if (name.startsWith(SCRATCH))
        rmSync(join(folder, name), { recursive: true, force: true, maxRetries: 3 })
  }
  // Its name is new each time, since the encoder of a killed run may still be closing its file.
  const scratch = resolve(folder, SCRATCH + uniqueName())
  const wrap = new AbortController()
  const signal = AbortSignal.any([wrap.signal, ...(options.signal ? [options.signal] : [])])
  sweep()
  makeFolder(scratch)
  try {
    return await shoot(storyboard, narration, { ...options, scale, signal }, scratch)
  } finally {
    wrap.abort()
    sweep()
  }
}
