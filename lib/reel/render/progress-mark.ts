import { even, paint, type Raster, solid } from './canvas.ts'
import { COLOURS } from './look.ts'
import type { TimedScene } from './timeline.ts'

/** A thin line along the bottom, with a gap between scenes. Gives the function that paints it for a time in the film. */
export function progressMark(timeline: TimedScene[], canvas: Raster, scale: number): (now: number) => void {
  const thickness = Math.max(2, even(4 * scale))
  const [ahead, played] = [COLOURS.line, COLOURS.accent].map((colour) =>
    solid(canvas.width, thickness, colour),
  )
  const pace = canvas.width / timeline.reduce((sum, { seconds }) => sum + seconds, 0)
  return (now) => {
    for (const { start, seconds } of timeline) {
      const place = {
        x: 0,
        y: canvas.height - thickness,
        from: start > 0 ? even(start * pace) + thickness : 0,
      }
      const end = even((start + seconds) * pace)
      paint(canvas, ahead!, { ...place, to: end })
      paint(canvas, played!, { ...place, to: Math.min(end, now * pace) })
    }
  }
}
