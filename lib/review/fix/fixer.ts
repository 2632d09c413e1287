// One task, from the fixer's private copy into the workspace.
import * as v from 'valibot'
import type { FixOutcome } from '../../../schemas/review.ts'
import { oneLine } from '../../config/plain-text.ts'
import type { Phase } from '../options.ts'
import type { Review, Step } from '../review.ts'
import type { FileLocks } from './file-locks.ts'
import { applyEntry, isInPlace, readLedger } from './ledger.ts'
import { fenceFor, objectionTo } from './limits.ts'
import { mergeInto, type FileChange } from './merge.ts'
import type { PrivateCopy } from './private-copy.ts'
import { fixerPrompt } from './prompts.ts'
import { redactorFor } from '../redaction.ts'
import { testCommandOf } from './test-command.ts'
import { textAt } from './tree.ts'

const MOST_ASKINGS = 3
const Report = v.object({ summary: v.string(), needs: v.optional(v.array(v.string())) })

export interface Task {
  /** Unique within a round. */
  name: string
  phase: Phase
  title: string
  prompt: string
  /** Shown to the fixer, and held against others. */
  files: string[]
  /** The files that strangers commented on, where their words may steer it. */
  commented?: string[]
}

export interface Bench {
  review: Review
  step: Step
  copy: PrivateCopy
  locks: FileLocks
}

export type Result = Omit<FixOutcome, 'finding'>
type Proposal = { summary: string; changes: FileChange[] }

const unfixed = (status: Result['status'], summary: string): Result => ({ status, summary, files: [] })
const pathsOf = (changes: readonly FileChange[]): string[] => changes.map(({ path }) => path)
const keyOf = ({ round }: Review, { name }: Task): string => `${round} ${name}`

async function propose(
  { review, step, copy }: Bench,
  task: Task,
  files: readonly string[],
): Promise<Proposal | Result> {
  const { workspace } = review
  const redact = redactorFor(workspace)
  const shown = [...files]
  for (let asking = 1; ; asking++) {
    review.signal.throwIfAborted()
    copy.refresh()
    const prompt = fixerPrompt(task.prompt, copy.texts, shown, redact)
    const report = await step.ask({
      phase: task.phase,
      name: [task.phase, ...task.files.slice(0, 1)].join(' '),
      prompt,
      schema: Report,
      access: 'edit',
      folder: copy.folder,
    })
    const summary = oneLine(redact(report.summary), 600)
    const { changes, strange } = copy.changes()
    const fence = task.commented && fenceFor(workspace, task.commented, testCommandOf(review))
    const objections = [
      ...strange.map((path) => `${path} is not a plain text file`),
      ...changes.flatMap((change) => {
        const objection = objectionTo(workspace.folder, change, fence)
        return objection ? [`${change.path} ${objection}`] : []
      }),
    ]
    if (objections.length > 0)
      return unfixed('failed', oneLine(`Not applied: ${objections.join('; ')}.`, 600))
    if (changes.length > 0) return { summary, changes }
    const needed = report.needs?.filter((path) => copy.texts.has(path) && !shown.includes(path)) ?? []
    if (needed.length === 0 || asking === MOST_ASKINGS)
      return unfixed('declined', `No file was changed. ${summary}`.trim())
    shown.push(...needed)
  }
}

/** Undefined when it collides with what the workspace has become. */
async function land({ review, step }: Bench, task: Task, proposal: Proposal): Promise<Result | undefined> {
  review.signal.throwIfAborted()
  const changes: FileChange[] = []
  for (const change of proposal.changes) {
    const before = textAt(review.workspace.folder, change.path)
    const after = before === undefined ? undefined : mergeInto(before, change, step.folder)
    if (before === undefined || after === undefined) return undefined
    if (after !== before) changes.push({ path: change.path, before, after })
  }
  if (changes.length === 0)
    return unfixed('declined', 'No file was changed. The same change had been made meanwhile.')
  const { summary } = proposal
  const { title, commented } = task
  const isApplied = await applyEntry(review, {
    task: keyOf(review, task),
    title,
    summary,
    commented,
    changes,
  })
  return isApplied ? { status: 'fixed', summary, files: pathsOf(changes) } : undefined
}

/** A kill may fall between a fix and the note of it. */
function earlierResult(review: Review, task: Task): Result | undefined {
  const entry = readLedger(review).findLast((one) => one.task === keyOf(review, task))
  if (!entry?.changes.some((change) => isInPlace(review, change))) return undefined
  return { status: 'fixed', summary: entry.summary, files: pathsOf(entry.changes) }
}

export async function runFixer(bench: Bench, task: Task): Promise<Result> {
  const { review, locks } = bench
  const first =
    earlierResult(review, task) ?? (await locks.holding(task.files, () => propose(bench, task, task.files)))
  if ('status' in first) return first
  // Only now is it known which other files it edits. It waits for their fixers, and keeps them for a second try.
  const files = [...task.files, ...pathsOf(first.changes)]
  const landed = await locks.holding(files, async () => {
    const result = await land(bench, task, first)
    if (result) return { result }
    const second = await propose(bench, task, files)
    if ('status' in second) return { result: second }
    return pathsOf(second.changes).every((path) => files.includes(path))
      ? { result: await land(bench, task, second) }
      : { wider: second }
  })
  const { wider } = landed
  const result = wider
    ? await locks.holding(pathsOf(wider.changes), () => land(bench, task, wider))
    : landed.result
  return (
    result ??
    unfixed(
      'failed',
      oneLine(`Not applied: it collides with other content in ${pathsOf(first.changes).join(', ')}.`, 600),
    )
  )
}
