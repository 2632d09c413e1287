import { existsSync, writeFileSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import { inDollars } from '../agents/budget.ts'
import { describeAgents } from '../agents/choice.ts'
import { codeOf, tolerating, UserError } from '../config/errors.ts'
import { exitSoon } from '../config/exit.ts'
import { explain } from '../config/explain.ts'
import { log } from '../config/log.ts'
import { mapStrings } from '../config/map-strings.ts'
import { print, printError, printJson } from '../config/output.ts'
import { plainText } from '../config/plain-text.ts'
import { replaceFile } from '../config/private-files.ts'
import { ENDING_SIGNALS } from '../config/processes.ts'
import { inSandbox } from '../config/settings.ts'
import { patchPath } from '../review/fix/patch.ts'
import { playReview, testsFail, type Reviewed } from '../review/pipeline.ts'
import { reportOf } from '../review/read/report.ts'
import { withReview } from '../review/record/context.ts'
import { describeCost, describeEvaluation } from '../review/record/evaluation.ts'
import type { Review } from '../review/review.ts'
import { withWorkspace } from '../review/scope/workspace.ts'
import type { Subject } from '../review/subject.ts'
import { redactorFor, type Redact } from '../review/redaction.ts'
import { signInLink } from '../site/address.ts'
import { ensureWatcher } from '../site/control.ts'
import { eraseRun, isErased, runFolder } from '../stages/journal.ts'
import { holdRun } from '../stages/open-run.ts'
import type { Run } from '../stages/run.ts'
import type { Arguments } from './arguments.ts'
import { printFailedRun } from './failed-run.ts'
import { describeOutcome } from './review-outcome.ts'
import { adjustRun, chooseRun, goesOn } from './review-start.ts'
import { stageReporter } from './stage-progress.ts'

const FELL_SHORT = 2

/** The first signal lets the run tidy up, and a second ends it at once. Its reason is the exit status. */
function interruption(): AbortSignal {
  const controller = new AbortController()
  for (const name of ENDING_SIGNALS) {
    const status = 128 + constants.signals[name]
    // A terminal that closes sends two: the shell's and the system's.
    const insists = (): boolean => controller.signal.aborted && name !== 'SIGHUP'
    process.on(name, () => (insists() ? exitSoon(status) : controller.abort(status)))
  }
  return controller.signal
}

async function announce({ journal, dollars }: Run<Subject>): Promise<void> {
  const { agents, budget, archive } = journal.options.options
  const who = describeAgents(Object.values(agents))
  printError(
    `Budget: ${inDollars(budget)} for ${who}${dollars > 0 ? `, of which ${inDollars(dollars)} is spent` : ''}.`,
  )
  const watcher =
    archive && !inSandbox() && (await ensureWatcher().catch((error: unknown) => log('review', error)))
  printError(`Run ${journal.id}${watcher ? `: ${signInLink(watcher)}` : '.'}`)
}

function withoutPatches(reviewed: Reviewed, redact: Redact): object {
  const rounds = reviewed.rounds.map(({ change, reading, ...round }) => ({
    files: change?.files.map(({ path }) => path),
    ...reading,
    ...round,
  }))
  return mapStrings({ ...reviewed, rounds }, (text) => redact(text))
}

/** Gives what prints the result, since that comes after the run is recorded and its worktree is gone. */
function conclude(args: Arguments, review: Review, reviewed: Reviewed): () => number {
  const { id, session, options, workspace, folder } = review
  const redact = redactorFor(workspace)
  const markdown = redact(reportOf(workspace, reviewed.rounds))
  const report = options.report ?? (options.archive ? join(folder, 'report.md') : undefined)
  if (options.report) writeFileSync(options.report, markdown)
  else if (report) replaceFile(report, markdown)
  const evaluation = review.evaluation()
  const paths = { report, trajectory: options.trajectory }
  return () => {
    if (args.has('json'))
      printJson({ run: id, session, ...withoutPatches(reviewed, redact), evaluation, ...paths })
    else {
      print(options.mode === 'report' ? plainText(markdown) : redact(describeOutcome(reviewed, id)))
      printError(args.has('eval') ? describeEvaluation(evaluation) : `Cost: ${describeCost(evaluation)}.`)
      if (report) printError(`Report: ${plainText(report)}`)
    }
    return testsFail(reviewed) || reviewed.delivered?.refused ? FELL_SHORT : 0
  }
}

async function play(
  args: Arguments,
  held: Run<Subject>,
  signal: AbortSignal,
  say: (line: string) => void,
): Promise<number> {
  const { id, options: subject } = held.journal
  const { scope, options, pullRequest } = subject
  await announce(held)
  const printResult = await withWorkspace(scope, options, runFolder(id), (workspace) =>
    withReview(held, workspace, signal, say, async (review) =>
      conclude(args, review, await playReview(review, pullRequest)),
    ),
  )
  held.end()
  if (!options.archive) eraseRun(id)
  return printResult()
}

function adviceOn(id: string): string {
  if (!isErased(id)) return `\nTo continue: dailies review --resume ${id}`
  return existsSync(patchPath({ id })) ? `\nIts fixes are kept in ${patchPath({ id })}` : ''
}

export async function run(args: Arguments): Promise<number> {
  const signal = interruption()
  const reporter = stageReporter()
  const say = (line: string): void => {
    reporter.end()
    // The terminal may have closed.
    tolerating(['EIO'], () => printError(plainText(line)))
  }
  let id: string | undefined
  try {
    return await holdRun(await chooseRun(args, signal), reporter, async (held) => {
      if (goesOn(args)) await adjustRun(held, args, signal)
      id = held.journal.id
      return play(args, held, signal, say)
    })
  } catch (error) {
    const advice = id ? adviceOn(id) : ''
    if (id) printFailedRun(args, id, signal.aborted ? new UserError('interrupted', 'Interrupted.') : error)
    if (signal.aborted) {
      say(`dailies: Interrupted.${advice}`)
      return signal.reason as number
    }
    const words = explain(error)
    throw words ? new UserError(codeOf(error) ?? 'review', words + advice) : error
  } finally {
    reporter.end()
  }
}
