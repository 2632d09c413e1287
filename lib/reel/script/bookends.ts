// The title and the closing scene. Their evidence is the tally of the material.
import type { Count } from '../../../schemas/reel.ts'
import { counted } from '../../config/plain-text.ts'
import { listed } from '../../config/word-lists.ts'
import type { Evidence } from '../ground/evidence.ts'
import { PLAIN_HEADINGS } from '../ground/ground.ts'
import type { Findings, Material } from '../material.ts'
import type { ScriptedScene } from './script.ts'
import { asSentence, phraseOf, spokenCount } from './speech.ts'

const TALLY = 'tally'

/** Each count's noun is singular until here. */
function shown(counts: readonly Count[]): Count[] {
  return counts.map(({ value, label }) => ({ value, label: counted(value, label).replace(/^\d+ /, '') }))
}

/** The days that the stories are from, which says more than the period that was searched. */
function daysOf(times: readonly number[]): { written: string; spoken: string } {
  const [first, last] = [times.reduce((a, b) => Math.min(a, b)), times.reduce((a, b) => Math.max(a, b))]
  const [from, to] = [first, last].map((time) =>
    new Date(time).toLocaleDateString('en-US', { month: 'long', day: 'numeric' }),
  )
  const [fromYear, year] = [first, last].map((time) => new Date(time).getFullYear())
  if (from === to && fromYear === year) return { written: `${from}, ${year}`, spoken: `from ${from}` }
  return {
    written: `${from}${fromYear === year ? '' : `, ${fromYear}`} – ${to}, ${year}`,
    spoken: `from ${from} to ${to}`,
  }
}

function scripted(
  scene: ScriptedScene['scene'],
  lines: string[],
  facts: Pick<Evidence, 'says' | 'holds'>,
): ScriptedScene {
  return {
    scene: { ...scene, lines: lines.map((line) => ({ text: asSentence(line), evidence: [TALLY] })) },
    evidence: { id: TALLY, source: TALLY, ...facts },
  }
}

const spelled = (counts: readonly Count[]): string[] =>
  counts.map(({ value, label }) => counted(value, label))

export function titleScene({ project, counts }: Material, times: readonly number[]): ScriptedScene {
  const days = daysOf(times)
  const name = phraseOf(project.replace(/[-_.]+/g, ' '), 40)
  return scripted(
    { kind: 'title', project, period: days.written, counts: shown(counts.slice(0, 4)), lines: [] },
    [`here is the work ${name ? `on ${name}, ` : ''}${days.spoken}`],
    { says: [`The work on ${project}, ${days.spoken}.`], holds: [project, days.written, ...spelled(counts)] },
  )
}

export function closingScene({ project, counts }: Material, { verdicts }: Findings): ScriptedScene {
  const given = Object.entries(verdicts).flatMap(([label, value]) => (value > 0 ? [{ value, label }] : []))
  const total = given.reduce((sum, { value }) => sum + value, 0)
  const closing = { kind: 'closing' as const, heading: PLAIN_HEADINGS.closing, lines: [] }
  if (total === 0) {
    const parts = counts.slice(0, 3).map(({ value, label }) => spokenCount(value, label))
    return scripted({ ...closing, detail: project }, parts.length > 0 ? [`in all, ${listed(parts)}`] : [], {
      says: [`In all, ${spelled(counts).join(', ')}.`],
      holds: [project],
    })
  }
  const were = (count: number): string => (count === 1 ? 'was' : 'were')
  const outcomes = given.map(
    ({ value, label }) => `${spokenCount(value, '').replace(/ s?$/, '')} ${were(value)} ${label}`,
  )
  const detail = `${counted(total, 'claim')} checked against the recorded runs`
  const tally = given.map(({ value, label }) => `${value} ${label}`)
  return scripted(
    { ...closing, detail, counts: given },
    [
      `${spokenCount(total, 'claim')} ${were(total)} checked against the recorded runs`,
      given.length > 1 ? listed(outcomes) : `${total === 1 ? 'it was' : 'they were all'} ${given[0]?.label}`,
    ],
    { says: [detail, `In all, ${tally.join(', ')}`], holds: tally },
  )
}
