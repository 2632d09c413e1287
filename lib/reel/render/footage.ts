// The frames of pictures and clips, at the size that they are shown. A clip is decoded as it is needed, a frame at a time.
import type { Readable } from 'node:stream'
import { bytesIn, fromRgba, type Raster } from './canvas.ts'
import { FPS } from './look.ts'
import { ffmpeg, guardedInput, start } from './programs.ts'
import { type Clip, openPicture, type Pictures, type Size } from './sources.ts'
import type { Studio } from './studio.ts'

/** Asked with times that never go back. */
export type Footage = (seconds: number) => Promise<Raster>

const KEPT_SEQUENCE_BYTES = 64 * 1024 * 1024
const CHECKS = [0x3a, 0x4a] as const

/** So small that its pixels are meant to be seen. */
export function isPixelArt(source: Pictures | Clip): boolean {
  return Math.max(source.width, source.height) <= 192 && !(source.kind === 'pictures' && source.vector)
}

/** What is transparent shows the viewer's chequerboard. */
function flatten(rgba: Uint8Array, width: number, check: number): void {
  for (let at = 0; at < rgba.length; at += 4) {
    const clear = 1 - rgba[at + 3]! / 255
    if (clear === 0) continue
    const behind = CHECKS[(Math.floor(((at / 4) % width) / check) + Math.floor(at / 4 / width / check)) % 2]!
    for (let channel = at; channel < at + 3; channel++) rgba[channel]! += (behind - rgba[channel]!) * clear
    rgba[at + 3] = 255
  }
}

function pictureFootage(
  source: Pictures,
  { width, height }: Size,
  fit: 'fill' | 'cover',
  studio: Studio,
): Footage {
  const kept = new Map<number, Raster>()
  let latest: { index: number; raster: Raster } | undefined
  const kernel = isPixelArt(source) && width > source.width ? 'nearest' : 'lanczos3'
  return async (seconds) => {
    const index = Math.floor(seconds * source.fps + 1e-6) % source.paths.length
    if (latest?.index === index) return latest.raster
    let raster = kept.get(index)
    if (!raster) {
      const picture = (await openPicture(source.paths[index]!)).resize({ width, height, fit, kernel })
      const rgba = await picture.toColourspace('srgb').ensureAlpha().raw().toBuffer()
      flatten(rgba, width, Math.max(2, Math.round(16 * studio.scale)))
      raster = fromRgba(rgba, width, height)
      if (kept.size * raster.planes.length < KEPT_SEQUENCE_BYTES) kept.set(index, raster)
    }
    latest = { index, raster }
    return raster
  }
}

/** Gives the same buffer each time, filled anew. */
async function* framesIn(stream: Readable, bytes: number): AsyncGenerator<Uint8Array, undefined> {
  const frame = Buffer.alloc(bytes)
  let filled = 0
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    for (let taken = 0; taken < chunk.length;) {
      const copied = chunk.copy(frame, filled, taken)
      taken += copied
      filled = (filled + copied) % bytes
      if (filled === 0) yield frame
    }
  }
}

function clipFootage(source: Clip, { width, height }: Size, fit: 'fill' | 'cover', studio: Studio): Footage {
  const [grey] = CHECKS
  const backed = `format=rgba,split[a][b];[a]lutrgb=r=${grey}:g=${grey}:b=${grey}:a=255[grey];[grey][b]overlay=format=rgb`
  const shown = Math.min(1, width / height / (source.width / source.height))
  const filters = [
    `fps=${FPS}:start_time=0:eof_action=pass`,
    ...(fit === 'cover'
      ? [`crop=iw*${shown}:ih*${(shown * source.width * height) / source.height / width - 1e-9}`]
      : []),
    ...(source.transparent ? [backed] : []),
    `scale=${width}:${height}:flags=${isPixelArt(source) ? 'neighbor' : 'bicubic'}:out_color_matrix=bt709:out_range=tv`,
    'format=yuv420p',
  ]
  // A silent clip loops. One with sound plays once, and its last frame stays.
  const loops = source.hasSound || source.seconds < 0.2 ? 0 : Math.floor(studio.seconds / source.seconds)
  const reading = ['-threads', '2', '-stream_loop', String(loops), ...guardedInput(source.path)]
  const writing = [
    '-map',
    '0:V:0',
    '-vf',
    filters.join(','),
    '-t',
    String(studio.seconds),
    '-f',
    'rawvideo',
    '-',
  ]
  const { child, ended } = start(ffmpeg(...reading, ...writing), studio)
  studio.signal.addEventListener('abort', () => child.stdout.destroy())
  const frames = framesIn(child.stdout, bytesIn(width, height))
  let planes: Uint8Array | undefined
  let read = 0
  return async (seconds) => {
    for (; read <= Math.round(seconds * FPS); read++) {
      const { value } = await frames.next()
      if (!value) await ended
      planes = value ?? planes
    }
    if (!planes) throw new Error('no frame')
    return { width, height, planes }
  }
}

/** `cover` crops it to the size, which `fill` takes to have its shape. */
export function footageOf(
  source: Pictures | Clip,
  size: Size,
  fit: 'fill' | 'cover',
  studio: Studio,
): Footage {
  return source.kind === 'clip'
    ? clipFootage(source, size, fit, studio)
    : pictureFootage(source, size, fit, studio)
}
