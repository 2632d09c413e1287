// Cuts from a script whatever its evidence does not support, spoken or shown.
import { textOf, type NarrationLine, type Scene } from '../../../schemas/reel.ts'
import type { Script, ScriptedScene } from '../script/script.ts'
import type { Evidence } from './evidence.ts'
import { objectionTo, objectionToShown } from './support.ts'

export interface Cut {
  text: string
  reason: string
}

export interface Grounded extends Script {
  cuts: Cut[]
}

/** Code's own headings, which assert nothing. */
export const PLAIN_HEADINGS = {
  landed: 'What landed',
  other: 'From the work',
  closing: 'That’s the reel',
} as const

class SceneCheck {
  readonly cuts: Cut[] = []
  private readonly evidence: Evidence

  constructor(evidence: Evidence) {
    this.evidence = evidence
  }

  /** A line that cites another scene's evidence would be heard as being about this one. */
  lines(lines: readonly NarrationLine[]): NarrationLine[] {
    return lines.filter(({ text, evidence }) =>
      this.keeps(text, objectionTo(text, evidence.includes(this.evidence.id) ? [this.evidence] : [])),
    )
  }

  /** Held to what a line is. */
  written(text: string): boolean {
    return this.keeps(text, objectionTo(text, [this.evidence]))
  }

  shown(text: string, isProse: boolean): boolean {
    const isPlain = Object.values<string>(PLAIN_HEADINGS).includes(text)
    return isPlain || this.keeps(text, objectionToShown(text, [this.evidence], isProse))
  }

  private keeps(text: string, reason: string | undefined): boolean {
    if (reason) this.cuts.push({ text, reason })
    return !reason
  }
}

/** Prose can be left out of a scene. Undefined when anything else on screen is unsupported. */
function groundScreen(original: Scene, check: SceneCheck): Scene | undefined {
  const scene = { ...original }
  const prose = new Set<string>()
  const keeps = (text: string | undefined): boolean => !text || (prose.add(text), check.shown(text, true))
  if ('heading' in scene && !keeps(scene.heading)) scene.heading = PLAIN_HEADINGS.other
  if (scene.kind === 'story' && !keeps(scene.summary)) scene.summary = undefined
  if (scene.kind === 'decision' && !keeps(scene.comment)) scene.comment = undefined
  if (scene.kind === 'closing' && !keeps(scene.detail)) scene.detail = undefined
  if (scene.kind === 'landed') scene.entries = scene.entries.filter(({ title }) => keeps(title))
  if (scene.kind === 'landed' && scene.entries.length === 0) return undefined
  const rest = textOf({ ...scene, lines: [] }).filter((text) => !prose.has(text))
  return rest.every((text) => check.shown(text, false)) ? scene : undefined
}

function groundScene({ written, ...scripted }: ScriptedScene, check: SceneCheck): ScriptedScene[] {
  const scene = groundScreen(scripted.scene, check)
  if (!scene) return []
  if (written?.heading && 'heading' in scene && check.written(written.heading))
    scene.heading = written.heading
  const supported = check.lines(written?.lines ?? [])
  scene.lines = supported.length > 0 ? supported : check.lines(scene.lines)
  return [{ ...scripted, scene }]
}

/** A model's lines replace code's where any of them stands. */
export function ground(script: Script): Grounded {
  const cuts: Cut[] = []
  const scenes = script.scenes.flatMap((scripted) => {
    const check = new SceneCheck(scripted.evidence)
    const kept = groundScene(scripted, check)
    cuts.push(...check.cuts)
    return kept
  })
  return { ...script, scenes, cuts }
}
