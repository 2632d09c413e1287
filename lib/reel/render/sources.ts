// What each posted file turns out to be.
import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Sharp } from 'sharp'
import type { SceneMedia } from '../../../schemas/reel.ts'
import { uniqueName } from '../../config/private-files.ts'
import { convertPicture, needsConversionToDisplay } from '../../media/converters.ts'
import { loadSharp } from '../../media/sharp-picture.ts'
import { ffmpeg, guardedInput, run } from './programs.ts'

const LARGEST_PICTURE_BYTES = 128 * 1024 * 1024
const SEQUENCE_FPS = 12
const SCROLL_SECONDS = 6.5

export interface Size {
  width: number
  height: number
}

/** One picture, or a sequence of them. */
export interface Pictures extends Size {
  kind: 'pictures'
  paths: string[]
  fps: number
  vector: boolean
}

export interface Clip extends Size {
  kind: 'clip'
  path: string
  seconds: number
  hasSound: boolean
  transparent: boolean
}

export type Source = { name: string } & (
  | Pictures
  | Clip
  | { kind: 'sound'; path: string; seconds: number }
  | { kind: 'broken' }
)

/** Read from memory, where an SVG has no folder from which to load other files. */
export async function openPicture(path: string): Promise<Sharp> {
  if ((await stat(path)).size > LARGEST_PICTURE_BYTES) throw new Error('too large')
  return loadSharp()(await readFile(path), { autoOrient: true, failOn: 'error' }).timeout({ seconds: 30 })
}

async function probePictures(media: SceneMedia, folder: string, signal: AbortSignal): Promise<Pictures> {
  const paths = media.frames?.length ? media.frames : [media.path]
  const fps = media.fps && media.fps > 0 ? media.fps : SEQUENCE_FPS
  try {
    const { autoOrient, format } = await (await openPicture(paths[0]!)).metadata()
    return { kind: 'pictures', paths, fps, vector: format === 'svg', ...autoOrient }
  } catch (error) {
    if (!needsConversionToDisplay(media.mime) && media.mime !== 'image/bmp') throw error
    const output = join(folder, `${uniqueName()}.png`)
    await convertPicture({ input: paths[0]!, output, mime: media.mime, signal })
    return probePictures({ name: media.name, path: output, mime: 'image/png' }, folder, signal)
  }
}

/** Decodes the start of each track, since a header can promise what is not there. */
async function probeTracks({ path, name }: SceneMedia, signal: AbortSignal): Promise<Source> {
  const picture = ['-map', '0:V:0?', '-vf', 'trim=end_frame=1,showinfo']
  const sound = ['-map', '0:a:0?', '-af', 'atrim=end_sample=4096,ashowinfo']
  const command = ffmpeg(
    '-v',
    'info',
    ...guardedInput(path),
    ...picture,
    ...sound,
    '-t',
    '5',
    '-f',
    'null',
    '-',
  )
  const { log } = await run(command, { signal })
  const length = /^ {2}Duration: (\d+):(\d+):([\d.]+)/m.exec(log)
  // A recording from a browser does not say how long it is.
  const seconds = length ? length.slice(1).reduce((sum, part) => sum * 60 + Number(part), 0) : 6
  const hasSound = /Parsed_ashowinfo.* n:0 /.test(log)
  const [, format = '', ...numbers] = / fmt:(\w+) .*?sar:(\d+)\/(\d+) s:(\d+)x(\d+)/.exec(log) ?? []
  const [wide, tall, width, height] = numbers.map(Number)
  if (!width || !height) return hasSound ? { kind: 'sound', name, path, seconds } : { kind: 'broken', name }
  const stretch = wide && tall ? wide / tall : 1
  const transparent = /^(?:pal8|yuva|ya|gbrap|argb|abgr|rgba|bgra)/.test(format)
  return { kind: 'clip', name, path, seconds, hasSound, transparent, width: width * stretch, height }
}

export async function probeSource(media: SceneMedia, folder: string, signal: AbortSignal): Promise<Source> {
  const { name, mime } = media
  try {
    if (media.frames?.length || !/^(?:video\/|audio\/|image\/(?:gif|apng)$)/.test(mime))
      return { name, ...(await probePictures(media, folder, signal)) }
    return await probeTracks(media, signal)
  } catch {
    signal.throwIfAborted()
    return { kind: 'broken', name }
  }
}

/** A picture far taller than any screen, such as a whole web page. It is scrolled through. */
export function isLongPage(source: Source): boolean {
  return (
    source.kind === 'pictures' &&
    source.paths.length === 1 &&
    source.height > Math.max(1500, 2.6 * source.width)
  )
}

/** How long it plays. A picture takes no time, unless it scrolls. */
export function lengthOf(source: Source): number {
  if (isLongPage(source)) return SCROLL_SECONDS
  if (source.kind === 'pictures') return source.paths.length > 1 ? source.paths.length / source.fps : 0
  return source.kind === 'broken' ? 0 : source.seconds
}

export function soundOf(source: Source): string | undefined {
  return source.kind === 'sound' || (source.kind === 'clip' && source.hasSound) ? source.path : undefined
}
