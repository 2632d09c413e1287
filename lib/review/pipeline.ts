// A review from its first stage to its last. It is plain code: on a resume, each finished stage gives its saved result.
import type { Finding } from '../../schemas/review.ts'
import { programOf } from '../agents/choice.ts'
import { UserError } from '../config/errors.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { applyFixes } from './fix/apply.ts'
import { decide } from './fix/decide.ts'
import { deliverFixes, warnOfCheckout, type Delivered } from './fix/deliver.ts'
import { redactedPatch, redactorFor, type Redact } from './redaction.ts'
import { runTests } from './fix/tests.ts'
import { readBotComments, replyToBot, type Replied } from './github/bot.ts'
import { postComments, type Posted } from './github/comments.ts'
import { refuseStrayPush } from './github/fork-push.ts'
import type { PullRequest } from './github/pull-request.ts'
import { isRepeatOf } from './read/merge.ts'
import { writePlan } from './read/plan.ts'
import { readWithReviewers } from './read/reading.ts'
import type { Change, Review, Round } from './review.ts'
import { readChange } from './scope/change.ts'

export interface Reviewed {
  rounds: Round[]
  /** `--loop` would have gone on. */
  reachedLimit?: true
  delivered?: Delivered
  comments?: Posted
  replies?: Replied
}

/** Before it is saved with the run. */
function redacted({ files, commits, unread }: Change, redact: Redact): Change {
  return {
    files: files.map((file) => ({ ...file, patch: redactedPatch(file.patch, file.path, redact) })),
    commits: commits.map((message) => redact(message)),
    unread,
  }
}

function changeOf(review: Review): Promise<Change> {
  const { workspace, options } = review
  const read = (): Change => {
    const change = redacted(readChange(workspace, options), redactorFor(workspace))
    // A later round may find that the fixes have undone the whole change.
    if (change.files.length > 0 || review.round > 1 || options.mode === 'pull-request') return change
    const unread = change.unread.map(({ path, reason }) => `${path} (${reason})`).join(', ')
    const cause = unread
      ? `only ${oneLine(unread, 300)} changed`
      : workspace.branch === workspace.baseName
        ? `${oneLine(workspace.baseName)} has nothing uncommitted, and is ahead of no remote`
        : `${oneLine(workspace.branch ?? 'HEAD')} does not differ from ${oneLine(workspace.baseName)}`
    throw new UserError(
      'empty-diff',
      `There is nothing to review: ${cause}. Make a change, or give --base or --branch.`,
    )
  }
  return review.stage(
    'change',
    read,
    ({ files }) => `${counted(files.length, 'file')} against ${oneLine(workspace.baseName)}`,
  )
}

/** What the person passed over, or a fixer declined, is not offered again. */
function newFindings(findings: readonly Finding[], earlier: readonly Round[]): Finding[] {
  const settled = earlier.flatMap(({ reading, accepted = [], fixes = [] }) =>
    (reading?.findings ?? []).filter(
      ({ id }) =>
        !accepted.includes(id) ||
        fixes.some(({ finding, status }) => finding === id && status === 'declined'),
    ),
  )
  return findings.filter((finding) => !settled.some((other) => isRepeatOf(finding, other)))
}

const changedCode = ({ fixes = [] }: Round): boolean => fixes.some(({ files }) => files.length > 0)

async function playRound(
  review: Review,
  earlier: readonly Round[],
  pullRequest?: PullRequest,
): Promise<Round> {
  const { mode, plan } = review.options
  const round: Round = {}
  const note = (facts: Round): void => review.note(Object.assign(round, facts))

  if (review.options.testsOnly) {
    note({ tests: await runTests(review) })
    return round
  }
  const change = await changeOf(review)
  note({ change })
  const isFromBot = pullRequest && mode === 'pull-request'
  if (change.files.length === 0 && !isFromBot) return round
  const reading = await (isFromBot ? readBotComments(review, pullRequest) : readWithReviewers(review, change))
  note({ reading })
  const findings = newFindings(reading.findings, earlier)
  if (findings.length === 0) return round
  if (plan) note({ plan: await writePlan(review, { ...reading, findings }) })
  if (mode === 'report' || mode === 'comment') return round

  const decision = await decide(review, findings, reading)
  note({ accepted: decision.accepted })
  if (decision.accepted.length === 0) return round
  note({ fixes: await applyFixes(review, findings, decision) })
  if (changedCode(round)) note({ tests: await runTests(review) })
  return round
}

export function testsFail({ rounds }: Reviewed): boolean {
  return rounds.findLast(({ tests }) => tests)?.tests?.status === 'failed'
}

export async function playReview(review: Review, pullRequest?: PullRequest): Promise<Reviewed> {
  const { options } = review
  // Before anything is spent, and not when the fixer's turn comes.
  for (const { backend } of Object.values(options.agents)) programOf(backend)
  if (pullRequest) refuseStrayPush(review, pullRequest)
  warnOfCheckout(review)

  const rounds: Round[] = []
  let goesOn = true
  while (goesOn && rounds.length < options.maxRounds) {
    review.round = rounds.length + 1
    const round = await playRound(review, rounds, pullRequest)
    rounds.push(round)
    goesOn = changedCode(round) && !testsFail({ rounds })
  }

  const reviewed: Reviewed = { rounds }
  if (goesOn && options.maxRounds > 1) reviewed.reachedLimit = true
  const [{ reading, plan, accepted = [] } = {}] = rounds
  const findings = rounds.flatMap((round) => round.reading?.findings ?? [])
  const fixes = rounds.flatMap((round) => round.fixes ?? [])
  if (options.testsOnly || rounds.some(changedCode)) {
    // Fixes that fail the tests are kept, and never committed.
    const held = { ...review, options: { ...options, commit: false, push: false } }
    reviewed.delivered = await deliverFixes(testsFail(reviewed) ? held : review)
  }
  if (pullRequest && reading && options.mode === 'comment')
    reviewed.comments = await postComments(review, pullRequest, reading, plan)
  if (pullRequest && options.mode === 'pull-request')
    reviewed.replies = await replyToBot(
      review,
      pullRequest,
      findings,
      accepted,
      fixes,
      reviewed.delivered ?? {},
    )
  return reviewed
}
