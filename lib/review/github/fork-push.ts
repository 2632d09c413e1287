// A fork's branch may be checked out with no way back to the fork.
import { UserError } from '../../config/errors.ts'
import { displayUrl } from '../../config/git-urls.ts'
import { oneLine } from '../../config/plain-text.ts'
import { tryGit } from '../../project/git.ts'
import { pushRemoteOf } from '../fix/deliver.ts'
import type { Review } from '../review.ts'
import type { PullRequest } from './pull-request.ts'
import { gitHubRemotes, repositoryAt } from './remotes.ts'

/** A push would then make a new branch of the fork's commits in the project's own repository. */
export function refuseStrayPush({ options, workspace }: Review, pullRequest: PullRequest): void {
  const { folder, branch } = workspace
  const { number, isFromFork, headRepository } = pullRequest
  if (!options.push || !branch || !isFromFork) return
  const remote = pushRemoteOf(folder, branch)
  const address = tryGit(folder, ['remote', 'get-url', '--push', '--', remote])?.trim() ?? remote
  const target = repositoryAt(address) ?? gitHubRemotes(folder).find(({ name }) => name === remote)
  if (target && target.repository === headRepository?.toLowerCase()) return
  throw new UserError(
    'push-misses-fork',
    `#${number} comes from ${headRepository ?? 'a deleted fork'}, and ${oneLine(branch)} would be pushed to ${oneLine(displayUrl(remote))}. Use --commit, or set branch.${oneLine(branch)}.pushRemote to the fork.`,
  )
}
