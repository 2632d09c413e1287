// Each line as captions in the picture, and as subtitles.
import { oneLine } from '../../config/plain-text.ts'
import { LONGEST_VOICED_LINE } from '../voice/voice.ts'
import { paint } from './canvas.ts'
import { CAPTION_TOP, HEIGHT, MEASURE, progress, WIDTH } from './look.ts'
import { label, type Style } from './shapes.ts'
import { type Layer, rasterise, type Studio } from './studio.ts'
import { balanced } from './text.ts'
import type { TimedScene } from './timeline.ts'

const CAPTION: Style = { size: 27, weight: 500, anchor: 'middle' }
const LEADING = 33
const FADE_SECONDS = 0.12

/** Up to two rows. Its times are from the start of the film. */
export interface Cue {
  rows: string[]
  start: number
  end: number
}

/** A line that needs more than two rows shares its time among several cues. */
export async function cuesOf(timed: TimedScene): Promise<Cue[]> {
  const cues: Cue[] = []
  for (const line of timed.lines) {
    const rows = await balanced(oneLine(line.text, LONGEST_VOICED_LINE), CAPTION, MEASURE, Infinity)
    const timeAt = (row: number): number =>
      timed.start + line.start + (line.seconds * rows.slice(0, row).join('').length) / rows.join('').length
    for (let row = 0; row < rows.length; row += 2)
      cues.push({ rows: rows.slice(row, row + 2), start: timeAt(row), end: timeAt(row + 2) })
  }
  return cues
}

/** In the picture, a caption stays until the next one or the end of its scene. */
export function captionLayers(cues: Cue[], sceneStart: number, studio: Studio): Promise<Layer[]> {
  const box = { x: 0, y: CAPTION_TOP, width: WIDTH, height: HEIGHT - CAPTION_TOP - 6 }
  return Promise.all(
    cues.map(async ({ rows, start }, index): Promise<Layer> => {
      const first = box.y + box.height / 2 - ((rows.length - 1) * LEADING) / 2
      const svg = rows.map((row, place) => label(row, WIDTH / 2, first + place * LEADING, CAPTION)).join('')
      const sprite = await rasterise({ svg, box }, studio.scale)
      const gone = (cues[index + 1]?.start ?? sceneStart + studio.seconds + FADE_SECONDS) - FADE_SECONDS
      return (canvas, seconds) => {
        const now = sceneStart + seconds
        const opacity =
          progress(now, start - FADE_SECONDS, FADE_SECONDS) * progress(gone - now, 0, FADE_SECONDS)
        paint(canvas, sprite.raster, { ...sprite, opacity })
      }
    }),
  )
}

export function toSubRip(cues: Cue[]): string {
  const clock = (seconds: number): string =>
    new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23).replace('.', ',')
  // SubRip has no escapes. An invisible joiner keeps a tag, a style code or a time range from being read as one.
  const inert = (row: string): string => row.replace(/[<{\\]|--(?=>)|&(?=#?\w+;)/g, '$&\u2060')
  return cues
    .map(
      ({ rows, start, end }, index) =>
        `${index + 1}\n${clock(start)} --> ${clock(end)}\n${rows.map(inert).join('\n')}\n\n`,
    )
    .join('')
}
