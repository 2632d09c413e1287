// A run that a test plays by hand, through the real `withReview`, in the test's own process.
import { placeOf } from '../../lib/project/place.ts'
import { PHASES } from '../../lib/review/options.ts'
import { withReview } from '../../lib/review/record/context.ts'
import { beginRun, holdRun } from '../../lib/stages/open-run.ts'

const SILENT = { working() {}, finished() {} }

export function beginRecording(project, { backend = 'claude', ...given } = {}) {
  const head = project.git('rev-parse', 'HEAD').trim()
  const scope = {
    root: project.path,
    branch: 'main',
    baseName: 'trunk',
    base: head,
    head,
    isTemporary: false,
  }
  const agents = Object.fromEntries(PHASES.map((phase) => [phase, { backend }]))
  const options = { mode: 'fix', agents, budget: 5, timeoutMs: 60_000, archive: true, ...given }
  const journal = beginRun('review', placeOf(project.path).projectId, { options, scope })
  const play = (job, signal = new AbortController().signal) =>
    holdRun(journal, SILENT, (run) =>
      withReview(run, { ...scope, folder: project.path }, signal, (line) => recording.said.push(line), job),
    )
  const recording = { id: journal.id, play, said: [] }
  return recording
}

export function findingOn(file, title, body = 'It is off by one.') {
  return { id: file, file, line: 1, endLine: 1, quote: 'a', severity: 'high', title, body, reviewers: ['go'] }
}

export function readingOf(findings, dropped = 0) {
  const read = findings.map(({ file }) => file)
  return { findings, proposed: findings.length + dropped, dropped, read, unread: [] }
}
