// The gate: what stops a reel from reaching anyone.
import { textOf } from '../../schemas/reel.ts'
import { inDollars } from '../agents/budget.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { withoutSecrets } from '../sessions/redact/text.ts'
import { ground } from './ground/ground.ts'
import type { Script, ScriptedScene } from './script/script.ts'

const SHORTEST_SECRET = 8

const squeezed = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** Narration respells things and drops what stood before them, after which a secret no longer has its shape. */
function secretsBehind({ evidence }: ScriptedScene, values: readonly string[]): string[] {
  return [...evidence.says, ...evidence.holds]
    .flatMap((text) => {
      const kept = new Set(withoutSecrets(text, values).split(/[\s="'`:@]+/))
      return text.split(/[\s="'`:@]+/).filter((word) => !kept.has(word))
    })
    .map(squeezed)
    .filter((word) => word.length >= SHORTEST_SECRET)
}

function holdsSecret(scripted: ScriptedScene, values: readonly string[]): boolean {
  const known = secretsBehind(scripted, values)
  return textOf(scripted.scene).some(
    (text) =>
      withoutSecrets(text, values) !== text || known.some((secret) => squeezed(text).includes(secret)),
  )
}

/** A sentence for each reason to refuse. None repeats a secret. */
export function faultsInScript(script: Script, values: readonly string[]): string[] {
  const secrets = script.scenes
    .filter((scripted) => holdsSecret(scripted, values))
    .map(({ story, scene, evidence: { source } }) =>
      story && scene.kind !== 'landed'
        ? `A scene shows or says something shaped like a secret. Leave it out with --without ${oneLine(source)}, or remove it from the store.`
        : `The ${scene.kind} scene shows or says something shaped like a secret.${landedAdvice(scene, values)}`,
    )
  if (secrets.length > 0) return secrets
  const { cuts } = ground(script)
  if (cuts[0]) return [`It fails grounding in ${counted(cuts.length, 'place')}: ${cuts[0].reason}.`]
  const isTold = script.scenes.some(({ story, scene }) => story && scene.lines.length > 0)
  return isTold ? [] : ['It fails grounding: no story has a line that its evidence supports.']
}

function landedAdvice(scene: ScriptedScene['scene'], values: readonly string[]): string {
  const entries = scene.kind === 'landed' ? scene.entries : []
  const commit = entries.find(({ title }) => withoutSecrets(title, values) !== title)?.commit
  return commit ? ` Leave it out with --without ${commit}.` : ''
}

export function faultsInSpending(dollars: number, budget: number | undefined): string[] {
  if (budget === undefined || dollars <= budget) return []
  return [
    `It cost ${inDollars(dollars)}, which is over its budget of ${inDollars(budget)}. Raise --budget, or leave out --model.`,
  ]
}
