// What rendering needs of this machine, and what to say when it is missing.
import { UserError } from '../../config/errors.ts'
import { loadSharp } from '../../media/sharp-picture.ts'
import { ffmpeg, run } from './programs.ts'
import { inkOf } from './text.ts'

/** Gives the arguments that choose this ffmpeg's H.264 encoder. */
export async function checkFilmTools(): Promise<string[]> {
  const encoders = String((await run(ffmpeg('-encoders'))).output)
  try {
    // Its cache would keep every picture that it has decoded.
    loadSharp().cache(false)
  } catch {
    throw new UserError(
      'needs-sharp',
      'A reel needs the optional package sharp. Run "npm install --include=optional" in the folder of Dailies.',
    )
  }
  // With no font, every letter is the same box.
  const [narrow, wide] = await Promise.all(['iiii', 'WWWW'].map((text) => inkOf(text, { size: 20 })))
  if (narrow?.width === wide?.width)
    throw new UserError(
      'needs-font',
      'A reel needs a font, and none was found. Install one, such as fonts-inter.',
    )
  if (encoders.includes(' libx264 ')) return ['-c:v', 'libx264', '-preset', 'veryfast', '-crf', '19']
  const other = / (h264_videotoolbox|libopenh264) /.exec(encoders)?.[1]
  if (other) return ['-c:v', other, '-b:v', '5M']
  throw new UserError(
    'needs-h264',
    'This ffmpeg cannot write H.264. Install one with libx264, or set DAILIES_FFMPEG to its path.',
  )
}

/** The character for "one" is a flat stroke, and the box that stands in for it is not. */
export async function hasCjkFont(): Promise<boolean> {
  const { width, height } = await inkOf('一', { size: 20 })
  return height < width / 2
}
