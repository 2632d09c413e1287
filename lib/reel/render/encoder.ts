// The one ffmpeg that writes the film. It ends by itself when its frames stop coming.
import { messageOf, UserError } from '../../config/errors.ts'
import { SAMPLE_RATE } from '../voice/samples.ts'
import type { Raster } from './canvas.ts'
import { FPS } from './look.ts'
import { ffmpeg, start } from './programs.ts'

const COLOUR = '-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv'

export interface Encoding {
  width: number
  height: number
  codec: string[]
  soundtrack: string
  subtitles?: string
  output: string
  signal: AbortSignal
}

export interface Encoder {
  /** The frame may be painted over once this has resolved. */
  write(frame: Raster): Promise<void>
  finish(): Promise<void>
}

export function startEncoder({
  width,
  height,
  codec,
  soundtrack,
  subtitles,
  output,
  signal,
}: Encoding): Encoder {
  const words = (options: string): string[] => options.split(' ')
  const command = ffmpeg(
    ...words(`-f rawvideo -pix_fmt yuv420p -s ${width}x${height} -r ${FPS} ${COLOUR} -i pipe:0`),
    ...words(`-f s16le -ar ${SAMPLE_RATE} -ac 2 -i`),
    soundtrack,
    ...(subtitles ? ['-f', 'srt', '-i', subtitles] : []),
    ...words('-map 0 -map 1'),
    ...(subtitles ? words('-map 2 -c:s mov_text') : []),
    ...codec,
    // More threads would each hold frames, for little gain.
    ...words(`-threads 4 -pix_fmt yuv420p ${COLOUR} -g ${4 * FPS} -vf setsar=1`),
    ...words('-c:a aac -aac_coder fast -b:a 128k -movflags +faststart -f mp4'),
    output,
  )
  const { child, ended } = start(command, { signal })
  const finish = async (): Promise<void> => {
    child.stdin.end()
    await ended.catch((error: unknown) => {
      signal.throwIfAborted()
      throw new UserError('reel-encoding', `ffmpeg could not write the reel: ${messageOf(error)}`)
    })
  }
  return {
    finish,
    async write({ planes }) {
      const failure = await new Promise((resolve) => child.stdin.write(planes, resolve))
      if (!failure) return
      await finish()
      throw new UserError('reel-encoding', 'ffmpeg stopped before the end of the reel.')
    },
  }
}
