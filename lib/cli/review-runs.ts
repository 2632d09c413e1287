import { timeOf } from '../../schemas/ids.ts'
import { parseDollars } from '../agents/budget.ts'
import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { newestRuns, roundsOf, runOf, type RunFilter, type StoredRun } from '../review/record/runs.ts'
import { openAllSessions } from '../sessions/filing.ts'
import { readReviewFile, sessionOfRun } from '../sessions/kept/reviews.ts'
import type { Arguments } from './arguments.ts'
import { sayNothingListed } from './nothing-listed.ts'
import { periodOf } from './period.ts'
import { describeRun, runJson, tableOf } from './review-runs-report.ts'
import { findIn, openSessionsOf } from './sessions-find.ts'
import { FOR_REVIEW_RUNS } from './specs/review-runs.ts'

const DEFAULT_LIMIT = 20
const FILTERS = Object.keys(FOR_REVIEW_RUNS['review runs'].flags).filter((flag) => flag !== 'json')

function rateOf(args: Arguments, flag: string): number | undefined {
  const typed = args.get(flag)
  if (typed === undefined) return undefined
  const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(typed.trim()) ?? []
  const rate = Number(digits) / (percent ? 100 : 1)
  if (rate <= 1) return rate
  throw args.wrongValue(flag, 'a rate up to 1, as 0.8 or 80%')
}

function dollarsOf(args: Arguments, flag: string): number | undefined {
  const typed = args.get(flag)
  return typed === undefined ? undefined : typed === '0' ? 0 : parseDollars(typed, `--${flag}`)
}

function filterOf(args: Arguments): RunFilter {
  const [least, most] = [rateOf(args, 'min-grounding'), rateOf(args, 'max-grounding')]
  return {
    since: periodOf(args).since,
    backend: args.get('backend'),
    outcome: args.get('outcome'),
    dollars: [dollarsOf(args, 'min-cost') ?? 0, dollarsOf(args, 'max-cost') ?? Infinity],
    grounding: (least ?? most) === undefined ? undefined : [least ?? 0, most ?? 1],
  }
}

async function list(args: Arguments): Promise<void> {
  const [filter, limit, project] = [filterOf(args), args.limit() ?? DEFAULT_LIMIT, args.get('project')]
  const indexes = await (project === undefined ? openAllSessions() : openSessionsOf(project))
  const { until } = periodOf(args)
  const found: StoredRun[] = []
  for (const one of limit > 0 ? newestRuns(indexes, filter) : [])
    if (timeOf(one.review.id) < until && found.push(one) === limit) break
  if (args.has('json')) printJson(found.map(runJson))
  else if (found.length > 0) print(tableOf(found))
  else if (FILTERS.some((flag) => args.has(flag))) sayNothingListed(args, 'No run matches.')
  else sayNothingListed(args, 'No review has been archived yet. "dailies review" runs one.')
}

async function show(args: Arguments, typed: string): Promise<void> {
  args.refuseStray(FILTERS, 'a list of runs')
  const found = typed && runOf(findIn(await openAllSessions(), sessionOfRun(typed)))
  if (!found)
    throw new UserError(
      'not-found',
      `No archived run has the id "${oneLine(typed)}". "dailies review runs" lists them.`,
    )
  const [rounds, diff] = [await roundsOf(found), await readReviewFile(found, 'diff')]
  if (args.has('json')) printJson({ ...runJson(found), rounds, diff })
  else print(describeRun(found, rounds, diff))
}

export function run(args: Arguments): Promise<void> {
  const [typed] = args.positionals
  return typed === undefined ? list(args) : show(args, typed)
}
