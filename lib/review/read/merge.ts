// One finding for each problem. Joining keeps every reviewer's words, so a wrong join loses nothing.
import * as v from 'valibot'
import { SEVERITIES, type Finding } from '../../../schemas/review.ts'
import type { Step } from '../review.ts'
import { askWithRetry, promptOf } from './asking.ts'
import { shortened } from './numbered-diff.ts'

const NEAR_LINES = 3
/** The share of two titles' words that both have. */
const SAME_TITLE = 0.7
const SIMILAR_TITLE = 0.4
const EXCERPT_CHARACTERS = 600

const Groups = v.object({ groups: v.array(v.array(v.string())) })

type Relation = (a: Finding, b: Finding) => boolean

const rankOf = ({ severity }: Finding): number => SEVERITIES.indexOf(severity)
const linesApart = (a: Finding, b: Finding): number => Math.max(a.line - b.endLine, b.line - a.endLine)

function likeness(a: Finding, b: Finding): number {
  const words = [a, b].flatMap(({ title }) => [...new Set(title.toLowerCase().match(/[\p{L}\p{N}]+/gu))])
  const distinct = new Set(words).size
  return distinct && (words.length - distinct) / distinct
}

const isDuplicate: Relation = (a, b) =>
  a.file === b.file && linesApart(a, b) <= 0 && likeness(a, b) >= SAME_TITLE

/** An id is made from the quoted code, with a number after it from the second finding on. */
const codeIdOf = ({ id }: Finding): string => id.replace(/-\d+$/, '')

/** Of a finding from an earlier round, when the code may have moved. */
export const isRepeatOf: Relation = (a, b) => codeIdOf(a) === codeIdOf(b) && likeness(a, b) >= SIMILAR_TITLE

/** Two faults in the same code are ticked and fixed each by itself. */
function withOwnIds(findings: readonly Finding[]): Finding[] {
  const counts = new Map<string, number>()
  return findings.map((finding) => {
    const id = codeIdOf(finding)
    const count = (counts.get(id) ?? 0) + 1
    counts.set(id, count)
    return { ...finding, id: count > 1 ? `${id}-${count}` : id }
  })
}

/** What one reviewer reports at two places is two things to fix. */
const mayBeDuplicate: Relation = (a, b) => {
  if (a === b || a.file !== b.file) return false
  if (linesApart(a, b) <= 0) return true
  if (a.reviewers.join() === b.reviewers.join()) return false
  return linesApart(a, b) <= NEAR_LINES || likeness(a, b) >= SIMILAR_TITLE
}

/** The first in the file lends its id, which so does not hang on who answered first. */
function joined(group: readonly Finding[]): Finding {
  const [first, ...others] = group.toSorted(
    (a, b) => a.line - b.line || a.endLine - b.endLine || rankOf(a) - rankOf(b),
  ) as [Finding, ...Finding[]]
  const additions = others.map(({ line, title, body, suggestion }) => {
    const isSaid = line === first.line && title === first.title && body === first.body
    const remedy = suggestion && suggestion !== first.suggestion ? `\n\n${suggestion}` : ''
    return isSaid ? remedy : `\n\nAlso, at line ${line}: ${title}\n\n${body}${remedy}`
  })
  return {
    ...first,
    severity: SEVERITIES[Math.min(...group.map(rankOf))] ?? first.severity,
    body: first.body + [...new Set(additions)].join(''),
    reviewers: [...new Set(group.flatMap(({ reviewers }) => reviewers))].toSorted(),
  }
}

/** The gravest come first. */
function joinedBy(findings: readonly Finding[], belongTogether: Relation): Finding[] {
  let groups: Finding[][] = []
  for (const finding of findings) {
    const related = groups.filter((group) => group.some((other) => belongTogether(finding, other)))
    groups = [...groups.filter((group) => !related.includes(group)), [...related.flat(), finding]]
  }
  const order = (a: Finding, b: Finding): number =>
    rankOf(a) - rankOf(b) ||
    a.file.localeCompare(b.file, 'en') ||
    a.line - b.line ||
    a.title.localeCompare(b.title, 'en')
  return withOwnIds(groups.map(joined).toSorted(order))
}

export function withoutPlainDuplicates(findings: readonly Finding[]): Finding[] {
  return joinedBy(findings, isDuplicate)
}

/** The model is asked only about those that code cannot settle, and is believed only about those. */
export async function mergeFindings(step: Step, all: readonly Finding[]): Promise<Finding[]> {
  const findings = withoutPlainDuplicates(all)
  const candidates = findings.filter((a) => findings.some((b) => mayBeDuplicate(a, b)))
  if (candidates.length === 0) return findings
  const rows = candidates.map(({ id, file, line, title, quote, body }) => {
    const [code, text] = [quote, body].map((whole) => shortened(whole, EXCERPT_CHARACTERS))
    return JSON.stringify({ id, file, line, title, code, text })
  })
  const prompt = promptOf({
    job: 'merge',
    instructions: [
      'Some of these findings may report the same problem, so that one fix would settle them all. Give each such group as a list of ids. Leave out a finding that stands alone. In doubt, keep findings apart.',
    ],
    data: { Findings: rows.join('\n') },
  })
  const { groups } = await askWithRetry(step, { phase: 'merge', prompt, schema: Groups })
  return joinedBy(
    findings,
    (a, b) => mayBeDuplicate(a, b) && groups.some((ids) => ids.includes(a.id) && ids.includes(b.id)),
  )
}
