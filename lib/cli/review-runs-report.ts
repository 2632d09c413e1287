// Archived runs, as `review runs` prints them.
import type { Finding, KeptRound } from '../../schemas/review.ts'
import { oneLine } from '../config/plain-text.ts'
import { ago, localMinute } from '../config/times.ts'
import { describeCost, describeEvaluation, inPercent } from '../review/record/evaluation.ts'
import type { StoredRun } from '../review/record/runs.ts'
import { runOfSession } from '../sessions/kept/reviews.ts'

export function runJson({ root, projectId, lane, updated, firstPrompt, label, review }: StoredRun): object {
  const { session, project, branch, author, machine, time: started } = root
  const { ending, mode, base, head, backends, tests, evaluation } = review
  return {
    id: runOfSession(session),
    session,
    title: firstPrompt,
    project,
    projectId,
    lane,
    branch,
    base,
    head,
    author,
    machine,
    started,
    updated,
    mode,
    ending,
    backends,
    tests,
    outcome: label?.outcome ?? null,
    evaluation,
  }
}

function outcomeOf({ review: { ending, tests }, label }: StoredRun): string {
  const facts = [label?.outcome, ending !== 'finished' && ending, tests === 'failed' && 'tests failed']
  return facts.filter(Boolean).join(', ') || 'none'
}

const COLUMNS: Record<string, (run: StoredRun) => string> = {
  RUN: ({ root }) => runOfSession(root.session),
  WHEN: ({ updated }) => ago(Date.parse(updated)),
  WHERE: ({ root, lane }) => `${root.project}/${lane}`,
  BACKEND: ({ review }) => review.backends.join('+') || 'none',
  COST: ({ review }) => describeCost(review.evaluation),
  FINDINGS: ({ review }) => String(review.evaluation.findings),
  GROUNDED: ({ review }) => inPercent(review.evaluation.grounding),
  OUTCOME: outcomeOf,
}

export function tableOf(runs: readonly StoredRun[]): string {
  const columns = Object.entries(COLUMNS).map(([heading, cellOf]) => {
    const cells = [heading, ...runs.map((run) => oneLine(cellOf(run), 40))]
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0)
    return cells.map((cell) => cell.padEnd(width))
  })
  const rowAt = (_: unknown, at: number): string =>
    columns
      .map((cells) => cells[at])
      .join('  ')
      .trimEnd()
  return Array.from({ length: runs.length + 1 }, rowAt).join('\n')
}

const indented = (text: string): string => text.trim().replaceAll(/^(?=.)/gm, '    ')

function describeFinding({ id, file, line, severity, title, body }: Finding, round: KeptRound): string {
  const fix = round.fixes?.find(({ finding }) => finding === id)
  const fate = fix?.status ?? (round.accepted && (round.accepted.includes(id) ? 'chosen' : 'not chosen'))
  const heading = `${oneLine(file, 200)}:${line}  ${oneLine(title, 200)} (${[severity, fate].filter(Boolean).join(', ')})`
  return [heading, indented(body), fix && indented(`Fixer: ${fix.summary}`)].filter(Boolean).join('\n')
}

function describeRound(round: KeptRound): string[] {
  const { findings, unread, tests } = round
  return [
    ...findings.map((finding) => describeFinding(finding, round)),
    unread.map(({ path, reason }) => `Not read: ${oneLine(path, 200)} (${oneLine(reason)})`).join('\n'),
    tests ? `Tests: ${tests.status}${tests.command ? ` (${oneLine(tests.command)})` : ''}` : '',
  ]
}

export function describeRun(run: StoredRun, rounds: readonly KeptRound[], diff: string): string {
  const { root, firstPrompt = '', review } = run
  const heading = [
    `${oneLine(firstPrompt, 200)}, in ${oneLine(root.project)}`,
    `Run             ${oneLine(runOfSession(root.session))}, ${localMinute(Date.parse(root.time))}`,
    `Outcome         ${outcomeOf(run)}`,
    describeEvaluation(review.evaluation),
  ]
  const told = rounds.flatMap((round, at) => [
    rounds.length > 1 ? `Round ${at + 1}` : '',
    ...describeRound(round),
  ])
  return [heading.join('\n'), ...told, diff.trimEnd()].filter(Boolean).join('\n\n')
}
