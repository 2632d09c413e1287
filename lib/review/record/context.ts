// Supplies the `Review` that every part works through.
import { askAgent } from '../../agents/ask.ts'
import { Budget } from '../../agents/budget.ts'
import { AgentError } from '../../agents/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { placeOf } from '../../project/place.ts'
import { envValuesIn } from '../../sessions/redact/env-values.ts'
import { redactText } from '../../sessions/redact/text.ts'
import { withoutValues } from '../../sessions/redact/marker.ts'
import { runFolder } from '../../stages/journal.ts'
import type { Run, Stage } from '../../stages/run.ts'
import type { Phase, ReviewOptions } from '../options.ts'
import type { Request, Review, Round, Scope, Workspace } from '../review.ts'

const BESIDE_OTHERS = new Set<Phase>(['intent', 'alternatives', 'fix'])

export function withReview<T>(
  run: Run<{ options: ReviewOptions; scope: Scope }>,
  workspace: Workspace,
  signal: AbortSignal,
  say: (line: string) => void,
  job: (review: Review) => Promise<T>,
): Promise<T> {
  const { id } = run.journal
  const { options } = run.journal.options
  const budget = new Budget(options.budget, run.dollars)
  const secrets = envValuesIn(workspace.root)
  const rounds: Round[] = []
  async function ask<A>(stage: Stage, { phase, prompt, schema, access, folder }: Request<A>): Promise<A> {
    const outcome = await stage.pay(budget.limit / 10, () =>
      askAgent({
        agent: options.agents[phase],
        prompt: redactText(withoutValues(prompt, secrets)),
        schema,
        access: access && { to: access, folder: folder ?? workspace.folder },
        budget,
        maxDollars: BESIDE_OTHERS.has(phase) ? budget.limit / 4 : undefined,
        timeoutMs: options.timeoutMs,
        signal,
        onProgress(progress) {
          if (progress.kind === 'tool') stage.progress(oneLine(`${progress.tool} ${progress.subject ?? ''}`))
        },
      }).catch((error: unknown) => ({
        error,
        dollars: (error instanceof AgentError && error.spending?.dollars) || 0,
      })),
    )
    if ('error' in outcome) throw outcome.error
    return outcome.output
  }
  const review: Review = {
    id,
    session: `review-${id}`,
    options,
    place: placeOf(workspace.root),
    workspace,
    folder: runFolder(id),
    round: 1,
    signal,
    say,
    stage: (name, work, describe) =>
      run.stage(
        name,
        (stage) =>
          work({ folder: stage.folder, progress: stage.progress, ask: (request) => ask(stage, request) }),
        { round: review.round, describe },
      ),
    note(facts) {
      rounds[review.round - 1] = { ...rounds[review.round - 1], ...facts }
    },
  }
  return job(review)
}
