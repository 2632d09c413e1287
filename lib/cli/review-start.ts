// Beginning a review's run, or finding the one to go on with.
import { UserError } from '../config/errors.ts'
import { either } from '../config/word-lists.ts'
import { placeOf } from '../project/place.ts'
import { abandonStages } from '../review/fix/lasting-stage.ts'
import { forgetWork } from '../review/scope/saved-work.ts'
import { subjectOf, type Subject } from '../review/subject.ts'
import { journalsOf, runFolder, type Journal } from '../stages/journal.ts'
import { beginRun, findRun } from '../stages/open-run.ts'
import type { Run } from '../stages/run.ts'
import { mainIdOf } from '../store/aliases.ts'
import { type Arguments } from './arguments.ts'
import { resumedOptionsOf, reviewOptionsOf, targetFolder } from './review-options.ts'
import { FIXING, READING_CODE, STARTS } from './specs/review.ts'
import { NEWEST_RUN } from './specs/spec.ts'

const KIND = 'review'
const STAGES = ['change', 'fetch', 'parse', ...STARTS]
const OTHER_NAMES = new Map([
  ['ttt', 'intent'],
  ['per-stack', 'review'],
])

function stageOf(args: Arguments): string | undefined {
  const typed = args.get('start-at')
  const stage = OTHER_NAMES.get(typed ?? '') ?? typed
  if (stage === undefined || STAGES.includes(stage)) return stage
  throw args.wrongValue('start-at', either(STARTS))
}

/** A run of the tests alone has nothing to do again, though it can be resumed. */
function newestRun(projectId: string, mayHaveEnded: boolean): Journal<Subject> | undefined {
  return journalsOf<Subject>(KIND).find(
    (run) =>
      mainIdOf(run.projectId) === projectId && (mayHaveEnded ? !run.options.options.testsOnly : !run.ended),
  )
}

/** With no fixes to test again, `--start-at test` begins a run of its own. */
function wantsOnlyTests(args: Arguments): boolean {
  if (args.has('resume') || stageOf(args) !== 'test') return false
  const newest = newestRun(placeOf(targetFolder(args, args.positionals[0])).projectId, true)
  return !newest?.stages.some(({ name }) => name === 'fix')
}

/** Never another project's, unless its id is given: a review changes files. */
function earlierRun(args: Arguments): Journal<Subject> {
  const [operand] = args.positionals
  const isId = args.has('resume') && /^[0-9a-f]{3,8}$/.test(operand ?? '')
  const id = isId ? operand : args.all('resume').find((value) => value !== NEWEST_RUN)
  const { projectId } = placeOf(targetFolder(args, isId ? undefined : operand))
  const mayHaveEnded = stageOf(args) !== undefined
  const newest = newestRun(projectId, mayHaveEnded)
  if (!id && !newest)
    throw new UserError(
      'no-run',
      `This project has no ${mayHaveEnded ? 'recent' : 'unfinished'} review. Start one with "dailies review".`,
    )
  const journal = findRun<Subject>(KIND, projectId, id ?? newest?.id)
  if (journal.ended && !mayHaveEnded)
    throw new UserError('run-ended', `Run ${journal.id} has ended. To do part of it again, give --start-at.`)
  return journal
}

export function goesOn(args: Arguments): boolean {
  return args.has('resume') || (args.has('start-at') && !wantsOnlyTests(args))
}

export async function chooseRun(args: Arguments, signal: AbortSignal): Promise<Journal<Subject>> {
  if (goesOn(args)) return earlierRun(args)
  args.refuseBoth('start-at', 'review', 'comment')
  const testsOnly = args.has('start-at') || undefined
  const subject = await subjectOf({ ...reviewOptionsOf(args), testsOnly }, signal)
  return beginRun(KIND, placeOf(subject.scope.root).projectId, subject)
}

/** Applies this command's flags to an earlier run. */
export async function adjustRun(run: Run<Subject>, args: Arguments, signal: AbortSignal): Promise<void> {
  const { journal } = run
  const earlier = journal.options.options
  const options = resumedOptionsOf(args, earlier)
  const stage = stageOf(args)
  if (stage && FIXING.includes(stage)) args.refuseBoth('start-at', 'review', 'comment')
  // A report's findings can be fixed afterwards.
  if (stage && FIXING.includes(stage) && options.mode !== 'pull-request') options.mode = 'fix'
  if (stage === 'decide') options.yes = args.has('yes')
  const hasBegun = journal.stages.some(({ done }) => done)
  // Until then there is no fix to lose, and the branch may have moved.
  if (!hasBegun) forgetWork(runFolder(journal.id))
  run.amend(hasBegun ? { ...journal.options, options } : await subjectOf(options, signal))
  const abandon = (stages: string[], flag: string): Promise<void> =>
    abandonStages(runFolder(journal.id), stages, `Closed: the review went on with --${flag}.`)
  if (stage && (!FIXING.includes(stage) || journal.stages.some(({ name }) => name === stage))) {
    // Findings are checked against the files as they are now, so reviewers must read those.
    run.startAt(stage, READING_CODE.includes(stage) ? ['change'] : [])
    await abandon(FIXING, 'start-at')
  } else if (options.yes && !earlier.yes) await abandon(['decide', 'test'], 'yes')
  else if (options.testCommand !== earlier.testCommand) await abandon(['test'], 'test-command')
}
