// Fixes the accepted findings, several files at a time.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Finding, FixOutcome } from '../../../schemas/review.ts'
import { AgentError } from '../../agents/errors.ts'
import { nameFor } from '../../config/digest.ts'
import { oneLine } from '../../config/plain-text.ts'
import { readJson, replaceFile } from '../../config/private-files.ts'
import { eraseOldCopies, keptPath } from '../../sessions/kept/review-fixes.ts'
import type { Review, Step } from '../review.ts'
import type { Decision } from './decide.ts'
import { FileLocks } from './file-locks.ts'
import { runFixer, type Bench } from './fixer.ts'
import { lastingStage } from './lasting-stage.ts'
import { catchUp } from './ledger.ts'
import { keepPatch } from './patch.ts'
import { Originals, PrivateCopy, withCopies } from './private-copy.ts'
import { findingTask } from './prompts.ts'
import { redactorFor } from '../redaction.ts'
import { testCommandOf } from './test-command.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'

const MOST_AT_ONCE = 4
/** The next fixer may fare better. Any other failure would meet them all. */
const OF_ONE_CALL = new Set(['agent-timeout', 'agent-invalid-output', 'agent-failed'])

async function fix(bench: Bench, finding: Finding, words: string | undefined): Promise<FixOutcome> {
  const { id, file, title, comment } = finding
  if (isSecretFile(file))
    return { finding: id, status: 'declined', summary: 'No fixer is given a file for secrets.', files: [] }
  const redact = redactorFor(bench.review.workspace)
  const result = await runFixer(bench, {
    name: id,
    phase: 'fix',
    title: oneLine(redact(title)),
    prompt: findingTask(finding, redact, words),
    files: [file],
    commented: comment === undefined ? undefined : [file],
  })
  return { finding: id, ...result }
}

async function fixAll(
  review: Review,
  step: Step,
  notes: string,
  findings: readonly Finding[],
  words?: string,
): Promise<FixOutcome[]> {
  const notePath = ({ id }: Finding): string => join(notes, nameFor(id))
  const outcomes = new Map(findings.map((finding) => [finding, readJson<FixOutcome>(notePath(finding))]))
  const waiting = findings.filter((finding) => !outcomes.get(finding))
  const files = [...new Set(waiting.map(({ file }) => file))]
  const [locks, originals] = [new FileLocks(), new Originals(review.workspace)]
  const [mishaps, fatal]: [AgentError[], unknown[]] = [[], []]

  async function settle(bench: Bench, finding: Finding): Promise<void> {
    const done = [...outcomes.values()].filter(Boolean).length
    step.progress(`${done} of ${findings.length} done, now ${oneLine(finding.file)}`)
    try {
      const outcome = await fix(bench, finding, words)
      outcomes.set(finding, outcome)
      replaceFile(notePath(finding), JSON.stringify(outcome))
    } catch (error) {
      if (!(error instanceof AgentError && OF_ONE_CALL.has(error.code))) return void fatal.push(error)
      mishaps.push(error)
      outcomes.set(finding, { finding: finding.id, status: 'failed', summary: error.message, files: [] })
    }
  }

  async function work(folder: string): Promise<void> {
    const bench = { review, step, locks, copy: new PrivateCopy(folder, originals) }
    for (let file; (file = files.shift()) !== undefined;)
      for (const finding of waiting)
        if (finding.file === file && fatal.length === 0) await settle(bench, finding)
  }

  await withCopies(step, Math.min(MOST_AT_ONCE, files.length), work)
  await keepPatch(review, step.folder)
  if (fatal.length > 0) throw fatal[0]
  // With nothing to go on with, the run stops where it can be resumed.
  if (mishaps[0] && mishaps.length === findings.length) throw mishaps[0]
  return [...outcomes.values()].filter((outcome) => outcome !== undefined)
}

export async function applyFixes(
  review: Review,
  findings: readonly Finding[],
  decision: Decision,
): Promise<FixOutcome[]> {
  testCommandOf(review)
  eraseOldCopies()
  await catchUp(review)
  const accepted = findings.filter(({ id }) => decision.accepted.includes(id))
  const outcomes = await lastingStage(
    review,
    'fix',
    (step, notes) => fixAll(review, step, notes, accepted, decision.words),
    (all) => `${all.filter(({ status }) => status === 'fixed').length} of ${all.length} fixed`,
  )
  if (existsSync(keptPath(review)) && !review.workspace.isTemporary)
    review.say(
      `Uncommitted files are kept as they were before each fix, with secrets blanked, in ${keptPath(review)}`,
    )
  return outcomes
}
