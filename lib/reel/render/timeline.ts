// When each scene and line starts. Scenes last whole frames, so picture and sound cannot drift apart.
import {
  mediaOf,
  type Narration,
  type Scene,
  type Storyboard,
  type VoicedLine,
} from '../../../schemas/reel.ts'
import { UserError } from '../../config/errors.ts'
import { FPS } from './look.ts'
import { lengthOf } from './sources.ts'
import type { Studio } from './studio.ts'

const LEAD_IN = 0.45
const BETWEEN_LINES = 0.35
const LEAD_OUT = 0.65
const LONGEST_CLIP = 8
/** Time for a scene's moves to end and its text to be read, however little is said. */
const SHORTEST: Record<Scene['kind'], number> = {
  title: 3.2,
  landed: 4.5,
  story: 4,
  wipe: 5.6,
  picture: 3.2,
  clip: 3.2,
  decision: 4.5,
  claim: 6,
  closing: 3,
}

export interface TimedLine extends VoicedLine {
  text: string
  /** From the start of its scene. */
  start: number
}

export interface TimedScene {
  scene: Scene
  start: number
  seconds: number
  lines: TimedLine[]
}

export function timeScenes(
  { scenes }: Storyboard,
  narration: Narration,
  sourceOf: Studio['sourceOf'],
): TimedScene[] {
  let framesSoFar = 0
  return scenes.map((scene, index) => {
    let next = LEAD_IN
    const lines = scene.lines.map(({ text }, place) => {
      const voiced = narration.scenes[index]?.[place]
      if (!voiced)
        throw new UserError('reel-unvoiced', 'The narration is of another storyboard. Make the reel again.')
      const start = next
      next += voiced.seconds + BETWEEN_LINES
      return { ...voiced, text, start }
    })
    const playing = mediaOf(scene).map((media) => Math.min(LONGEST_CLIP, lengthOf(sourceOf(media))))
    const frames = Math.ceil(
      FPS * Math.max(SHORTEST[scene.kind], next - BETWEEN_LINES + LEAD_OUT, ...playing),
    )
    const start = framesSoFar / FPS
    framesSoFar += frames
    return { scene, start, seconds: frames / FPS, lines }
  })
}
