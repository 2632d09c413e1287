// What is left of a run when its process ends: the store's records, and the trajectory's file.
import type { KeptRound } from '../../../schemas/review.ts'
import { messageOf } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { mapStrings } from '../../sessions/atif/export.ts'
import { labelled } from '../../sessions/atif/label.ts'
import { saveTrajectory } from '../../sessions/atif/write.ts'
import { isErased } from '../../stages/journal.ts'
import type { Review, Round } from '../review.ts'
import { archiveRun, verdictOf } from './archive.ts'
import type { Caller } from './caller.ts'
import { trajectoryOf, type Account } from './trajectory.ts'

export type Ended = Pick<Account, 'started' | 'ending' | 'problem'>

function titleOf({ options, workspace }: Review): string {
  if (options.mode === 'pull-request')
    return `Comments of ${options.bot} on pull request ${options.pullRequest}`
  return `Review of ${workspace.branch ?? workspace.head.slice(0, 8)} against ${workspace.baseName}`
}

function keptRoundOf({ change, reading, ...rest }: Round): KeptRound {
  const { intent, alternatives, findings = [], unread = change?.unread ?? [] } = reading ?? {}
  return { intent, alternatives, findings, unread, ...rest }
}

/** A failure here is told and not thrown: it must hide neither the review's result nor its own error. */
export async function keepRun(
  review: Review,
  caller: Caller,
  rounds: readonly Round[],
  ended: Ended,
): Promise<void> {
  const { id, session, options, workspace, say } = review
  const { log } = caller
  const hasBegun = log.calls.length > 0 || rounds.some(({ reading }) => reading)
  const isArchived = options.archive && hasBegun && !isErased(id)
  if (!isArchived && !options.trajectory) return
  const account: Account = {
    ...ended,
    session,
    title: oneLine(caller.redact(titleOf(review)), 200),
    rounds: mapStrings(rounds.map(keptRoundOf), (text) => caller.redact(text)) as KeptRound[],
    evaluation: review.evaluation(),
  }
  const trajectory = await trajectoryOf(account, log, workspace.root)
  let label = verdictOf(account.evaluation, review)
  try {
    if (isArchived) {
      const patches = rounds[0]?.change?.files.map(({ path, patch }) => caller.redact(patch, path)) ?? []
      const diff = patches.map((patch) => patch.replace(/\n?$/, '\n')).join('')
      const backends = [...new Set(log.calls.map(({ agent }) => agent.backend))]
      label = await archiveRun(review, { ...account, backends, diff, trajectory })
    }
  } catch (error) {
    say(`The run could not be archived: ${messageOf(error)}`)
  }
  try {
    if (options.trajectory) saveTrajectory(options.trajectory, labelled(trajectory, label), '--trajectory')
  } catch (error) {
    say(messageOf(error))
  }
}
