// Supplies the `Review` that every part works through, and records the run however it ends.
import { messageOf } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { placeOf } from '../../project/place.ts'
import { saveTrajectory } from '../../sessions/atif/write.ts'
import { sessionOfRun } from '../../sessions/kept/reviews.ts'
import { runFolder } from '../../stages/journal.ts'
import type { Run, Stage } from '../../stages/run.ts'
import type { ReviewOptions } from '../options.ts'
import type { Review, Round, Scope, Step, Workspace } from '../review.ts'
import { laneOf } from './archive.ts'
import { Caller } from './caller.ts'
import { evaluate } from './evaluation.ts'
import { keepRun, type Ended } from './keep-run.ts'
import { Progress, type Activity } from './progress.ts'

/** The fields of a stage's result that hold the words of a model that has read the files. */
const WORDS = new Set(['', 'title', 'body', 'suggestion', 'summary', 'text'])

/** A stage's result is saved with the run. Paths and ids must stay as they are. */
function withRedactedWords<T>(result: T, caller: Caller): T {
  const json = JSON.stringify(result, (key, value: unknown) =>
    typeof value === 'string' && WORDS.has(key) ? caller.redact(value) : value,
  )
  return result === undefined ? result : (JSON.parse(json) as T)
}

export async function withReview<T>(
  run: Run<{ options: ReviewOptions; scope: Scope }>,
  workspace: Workspace,
  interrupt: AbortSignal,
  say: (line: string) => void,
  job: (review: Review) => Promise<T>,
): Promise<T> {
  const { id, started } = run.journal
  const { options } = run.journal.options
  if (options.trajectory) saveTrajectory(options.trajectory, undefined, '--trajectory')
  const closing = new AbortController()
  const signal = AbortSignal.any([interrupt, closing.signal])
  const place = placeOf(workspace.root)
  const rounds: Round[] = []
  const caller = new Caller({
    options,
    spent: run.dollars,
    runFolder: runFolder(id),
    workspace,
    signal,
  })

  function stepOf(stage: Stage, shown: Activity, name: string, round: number): Step {
    const teller = (activity: Activity) => (detail: string) => {
      const safe = oneLine(caller.redact(detail), 200)
      stage.progress(safe)
      activity.tell(safe)
    }
    return {
      folder: stage.folder,
      progress: teller(shown),
      ask(request) {
        const called = oneLine(caller.redact(request.name ?? name))
        const worker = progress.worker(called)
        return caller.ask(request, {
          stage,
          name: called,
          round,
          activity: { ...worker, tell: teller(worker) },
        })
      },
    }
  }

  const review: Review = {
    id,
    session: sessionOfRun(id),
    options,
    place,
    workspace,
    folder: runFolder(id),
    round: 1,
    signal,
    say,
    async stage(name, work, describe) {
      const { round } = review
      const shown = progress.stage(name, round)
      try {
        const result = await run.stage(
          name,
          async (stage) => withRedactedWords(await work(stepOf(stage, shown, name, round)), caller),
          { round, describe },
        )
        shown.end()
        return result
      } catch (error) {
        shown.end('stopped')
        throw error
      }
    },
    note(facts) {
      while (rounds.length < review.round) rounds.push({})
      Object.assign(rounds[review.round - 1] ?? {}, facts)
      progress.changed()
    },
    evaluation: () => evaluate(rounds, caller.cost, options.mode === 'pull-request'),
  }

  const progress = new Progress(() => {
    const { dollars, isEstimate, findings, fixed } = review.evaluation()
    const tests = rounds.findLast((round) => round.tests)?.tests?.status
    const where = { id, projectId: place.projectId, project: place.project, lane: laneOf(review), started }
    return {
      ...where,
      round: review.round,
      budget: options.budget,
      dollars,
      isEstimate,
      findings,
      fixed,
      tests,
    }
  })

  let ended: Ended = { started, ending: 'finished' }
  try {
    return await job(review)
  } catch (error) {
    const problem = oneLine(caller.redact(messageOf(error)), 400)
    ended = interrupt.aborted ? { started, ending: 'interrupted' } : { started, ending: 'failed', problem }
    throw error
  } finally {
    // When one of several calls fails, the others must neither outlive the run nor go uncounted.
    closing.abort()
    await caller.idle()
    await keepRun(review, caller, rounds, ended)
    progress.end(ended.ending, ended.problem)
  }
}
