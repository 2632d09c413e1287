// The script stage: a scene and its lines for each story, between a title and a closing.
import type { NarrationLine, Scene, Storyboard } from '../../../schemas/reel.ts'
import { evidenceFor, type Evidence } from '../ground/evidence.ts'
import type { Findings, Material, Story } from '../material.ts'
import { closingScene, titleScene } from './bookends.ts'
import { linesFor } from './lines.ts'
import { sceneFor } from './scenes.ts'

export interface ScriptedScene {
  /** As code wrote it. */
  scene: Scene
  evidence: Evidence
  /** The key of its story. The title and the closing have none. */
  story?: string
  /** What a model would have it say instead. */
  written?: { heading?: string; lines: NarrationLine[] }
}

export interface Script {
  scenes: ScriptedScene[]
  /** What the person should be told, a sentence each. */
  warnings: string[]
}

export function storyboardOf({ scenes }: Script): Storyboard {
  return { scenes: scenes.map(({ scene }) => scene) }
}

function voiceOf({ kind }: Story): string {
  return { entry: 'post', question: 'decision' }[kind as string] ?? kind
}

export async function writeScript(
  stories: readonly Story[],
  material: Material,
  findings: Findings,
): Promise<Script> {
  const scenes: ScriptedScene[] = []
  for (const [position, story] of stories.entries()) {
    const evidence = evidenceFor(story)
    const turn = stories.slice(0, position).filter((other) => voiceOf(other) === voiceOf(story)).length
    const lines = linesFor(story, turn).map((text) => ({ text, evidence: [evidence.id] }))
    scenes.push({ scene: await sceneFor(story, lines), evidence, story: story.key })
  }
  // The title counts all of the material, so its days are those of all of it.
  const times = [...material.stories, ...findings.contradicted].flatMap((story) =>
    story.kind === 'landed' ? [story.since, story.at] : [story.at],
  )
  return { scenes: [titleScene(material, times), ...scenes, closingScene(material, findings)], warnings: [] }
}
