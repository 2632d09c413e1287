// The outside programs that make displayable copies. Each is optional.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setPriority } from 'node:os'
import { createInterface } from 'node:readline'
import { programArguments } from '../config/background.ts'
import { codeOf, tolerating, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'

export const NEEDS_FFMPEG = 'needs-ffmpeg'
export const CANNOT_CONVERT = 'cannot-convert'

/** A playlist or a script posing as a clip could make ffmpeg read other files, so only plain containers are opened. */
export const CONTAINERS = 'mov,matroska,ogg,avi,asf,flv,mpeg,mpegts,mpegvideo,wav,aiff,flac,mp3,aac,caf,amr'
const IMAGE_DECODERS: Record<string, string[]> = {
  'image/tiff': ['-c:v', 'tiff'],
  'image/x-tga': ['-c:v', 'targa'],
  'image/x-exr': ['-c:v', 'exr'],
}
const SRGB_CURVE = "'if(lte(val,0.0031308*maxval),12.92*val,maxval*(1.055*pow(val/maxval,1/2.4)-0.055))'"
/** EXR holds linear light. The decoder of ffmpeg 9 no longer converts it, and zscale is not in every build. */
const FROM_LINEAR = `format=rgba64le,lutrgb=r=${SRGB_CURVE}:g=${SRGB_CURVE}:b=${SRGB_CURVE},setparams=color_trc=iec61966-2-1`

export interface Job {
  input: string
  output: string
  mime: string
  signal: AbortSignal
  onProgress?(share: number): void
}

export function needsConversionToDisplay(mime: string): boolean {
  return Object.hasOwn(IMAGE_DECODERS, mime)
}

async function run(
  program: string,
  args: string[],
  job: Job,
  onLine: (line: string) => void = () => {},
): Promise<void> {
  const child = spawn(program, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    signal: job.signal,
    killSignal: 'SIGKILL',
  })
  const { pid } = child
  // The agent's own work comes first.
  if (pid) tolerating(['ERR_SYSTEM_ERROR'], () => setPriority(pid, 15))
  let complaint: string | undefined
  createInterface({ input: child.stderr }).on('line', (line) => {
    complaint ??= /\[(?:error|fatal)\] (.+)/.exec(line)?.[1]
    onLine(line)
  })
  const [status] = await once(child, 'close')
  if (status !== 0)
    throw new UserError(
      CANNOT_CONVERT,
      oneLine(complaint?.replaceAll(job.input, 'the file') ?? 'the converter gave up', 200),
    )
}

async function ffmpeg(
  job: Job,
  reading: string[],
  writing: string[],
  onLine?: (line: string) => void,
): Promise<void> {
  const common = [
    '-nostdin',
    '-hide_banner',
    '-nostats',
    '-loglevel',
    'level+info',
    '-progress',
    'pipe:2',
    '-y',
  ]
  const args = [
    ...common,
    '-protocol_whitelist',
    'file',
    ...reading,
    '-i',
    job.input,
    '-map_metadata',
    '-1',
    ...writing,
    job.output,
  ]
  try {
    await run(process.env.DAILIES_FFMPEG || 'ffmpeg', args, job, onLine)
  } catch (error) {
    if (!['ENOENT', 'EACCES'].includes(codeOf(error) ?? '')) throw error
    throw new UserError(
      NEEDS_FFMPEG,
      'Showing this format needs ffmpeg. Install it, with apt or brew for example, and reload.',
    )
  }
}

const fromContainer = ['-format_whitelist', CONTAINERS]

/** In a process of its own, so that its memory is not the watcher's. */
export function resizePicture(job: Job, width?: number): Promise<void> {
  return run(process.execPath, programArguments('picture', job.input, job.output, String(width ?? 0)), job)
}

export async function convertPicture(job: Job): Promise<void> {
  const withFfmpeg = (): Promise<void> =>
    ffmpeg(
      job,
      ['-f', 'image2', '-pattern_type', 'none', ...(IMAGE_DECODERS[job.mime] ?? [])],
      [
        ...(job.mime === 'image/x-exr' ? ['-vf', FROM_LINEAR] : []),
        '-frames:v',
        '1',
        '-pix_fmt',
        'rgba',
        '-update',
        '1',
      ],
    )
  // sharp knows more kinds of TIFF, and their colour profiles.
  return job.mime === 'image/tiff' ? resizePicture(job).catch(withFfmpeg) : withFfmpeg()
}

export function makePoster(job: Job): Promise<void> {
  return ffmpeg(job, fromContainer, [
    '-frames:v',
    '1',
    '-vf',
    "scale='min(1280,iw)':-2",
    '-q:v',
    '3',
    '-update',
    '1',
  ])
}

/** VP9 and Opus, which even a browser without licensed codecs plays. Every frame is kept. */
export function makePlayable(job: Job): Promise<void> {
  const picture = [
    '-map',
    '0:V:0?',
    '-c:v',
    'libvpx-vp9',
    '-deadline',
    'realtime',
    '-cpu-used',
    '6',
    '-row-mt',
    '1',
    '-crf',
    '20',
    '-b:v',
    '0',
    '-g',
    '30',
    '-pix_fmt',
    'yuv420p',
  ]
  const sound = ['-map', '0:a:0?', '-c:a', 'libopus', '-b:a', '160k', '-ac', '2']
  let lengthUs = 0
  return ffmpeg(job, fromContainer, [...(job.mime.startsWith('video/') ? picture : []), ...sound], (line) => {
    const [, hours, minutes, seconds] = /Duration: (\d+):(\d+):([\d.]+)/.exec(line) ?? []
    if (seconds) lengthUs = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1e6
    const doneUs = /^out_time_us=(\d+)/.exec(line)?.[1]
    if (doneUs && lengthUs > 0) job.onProgress?.(Math.min(1, Number(doneUs) / lengthUs))
  })
}

/** Whether every current browser can play the file as it is. */
export async function playsEverywhere(job: Job): Promise<boolean> {
  const codecs: string[] = []
  await ffmpeg({ ...job, output: '-' }, fromContainer, ['-t', '0', '-c', 'copy', '-f', 'null'], (line) => {
    const [, codec, format = ''] =
      /Stream #0:\d+.*?: (?:Video|Audio): (\w+)(?:.*?, (yuv\w+))?/.exec(line) ?? []
    if (codec) codecs.push(/^(?:yuvj?420p)?$/.test(format) ? codec : format)
  })
  const container = /^(?:video\/(?:mp4|webm)|audio\/(?:mpeg|wav|ogg|flac|mp4|aac))$/.test(job.mime)
  return (
    container &&
    codecs.every((codec) => /^(?:h264|vp8|vp9|aac|mp3|opus|vorbis|flac|pcm_.*le|pcm_u8)$/.test(codec))
  )
}
