// The pull request that a review is about.
import * as v from 'valibot'
import { UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { tryGit } from '../../project/git.ts'
import { USUAL_NAMES } from '../../project/main-branches.ts'
import type { ReviewOptions } from '../options.ts'
import { request, unlessRefused, type Connection } from './api.ts'
import { gitHubRemotes, gitSetting, repositoryAt, type Remote, type Repository } from './remotes.ts'

/** Where it only supplies the default base, it must not hold the review up. */
const QUIET_LOOK_MS = 4000

/** It survives JSON. */
export interface PullRequest extends Repository {
  number: number
  url: string
  headBranch: string
  headSha: string
  /** `owner/name`. Absent when the fork was deleted. */
  headRepository?: string
  /** Its head is in another repository. */
  isFromFork: boolean
  baseBranch: string
  /** The checkout's remotes for the two repositories, where it has them. */
  baseRemote?: string
  headRemote?: string
}

const Named = v.object({ full_name: v.pipe(v.string(), v.regex(/^[\w-]+\/[\w.-]+$/)) })
const Pull = v.object({
  number: v.number(),
  html_url: v.string(),
  state: v.string(),
  merged_at: v.nullish(v.string()),
  head: v.object({ ref: v.string(), sha: v.pipe(v.string(), v.hexadecimal()), repo: v.nullish(Named) }),
  base: v.object({ ref: v.string(), repo: Named }),
})
type Pull = v.InferOutput<typeof Pull>

/** A number, or the `owner:branch` names that its head may have. */
type Wanted = number | string[]
type Options = Pick<ReviewOptions, 'target' | 'mode' | 'pullRequest' | 'branch'>

export function pathOf({ repository, number }: Pick<PullRequest, 'repository' | 'number'>): string {
  return `repos/${repository}/pulls/${number}`
}

function assertOpen({ number, state, merged_at, html_url }: Pull): void {
  if (state === 'open') return
  throw new UserError(
    'pull-request-closed',
    `Pull request #${number} is ${merged_at ? 'merged' : 'closed'} (${oneLine(html_url, 200)}). Open one, or use --review for a report.`,
  )
}

/** A run may be resumed long after it began. */
export async function currentHead(connection: Connection, pullRequest: PullRequest): Promise<string> {
  const pull = await request(connection, pathOf(pullRequest), Pull)
  assertOpen(pull)
  return pull.head.sha
}

function wantedFor(root: string, branch: string, remotes: readonly Remote[]): Wanted {
  const ownerOf = ({ repository }: Repository): string => repository.replace(/\/.*/, '')
  const isLocal = tryGit(root, ['show-ref', '--verify', `refs/heads/${branch}`]) !== undefined
  const prefix = isLocal ? undefined : remotes.find(({ name }) => branch.startsWith(`${name}/`))
  if (prefix) return [`${ownerOf(prefix)}:${branch.slice(prefix.name.length + 1)}`]

  const [tracked, remote, pushRemote] = ['merge', 'remote', 'pushRemote'].map((key) =>
    gitSetting(root, `branch.${branch}.${key}`),
  )
  // As `gh pr checkout` leaves a branch from a fork.
  const number = /^refs\/pull\/(\d+)\/head$/.exec(tracked ?? '')?.[1]
  if (number) return Number(number)
  const named = (name = ''): Repository | undefined =>
    remotes.find((known) => known.name === name) ?? repositoryAt(name)
  const homes = [pushRemote ?? gitSetting(root, 'remote.pushDefault'), remote, 'origin'].map(named)
  const heads = homes.flatMap((home) => (home ? `${ownerOf(home)}:${branch}` : []))
  if (heads.length === 0) heads.push(...remotes.map((home) => `${ownerOf(home)}:${branch}`))

  // A branch also tracks the one that it was started from, whose pull request is not its own.
  const [upstream, trackedName] = [named(remote), tracked?.replace('refs/heads/', '')]
  const isRenamed = trackedName && !USUAL_NAMES.includes(trackedName) && branch.endsWith(trackedName)
  if (upstream && isRenamed) heads.push(`${ownerOf(upstream)}:${trackedName}`)
  return [...new Set(heads)]
}

async function pullsIn(connection: Connection, repository: string, wanted: Wanted): Promise<Pull[]> {
  if (typeof wanted === 'number') {
    const pull = await unlessRefused(404, request(connection, pathOf({ repository, number: wanted }), Pull))
    return pull ? [pull] : []
  }
  const pulls: Pull[] = []
  for (const head of wanted) {
    const path = `repos/${repository}/pulls?state=all&per_page=100&head=${encodeURIComponent(head)}`
    pulls.push(...((await unlessRefused(404, request(connection, path, v.array(Pull)))) ?? []))
  }
  return pulls
}

/** A clone of a fork may have no remote for the repository that its pull requests go to. */
async function* homesOf(remotes: readonly Remote[], signal?: AbortSignal): AsyncGenerator<Repository> {
  yield* remotes
  for (const { host, repository } of remotes) {
    const asked = request({ host, signal }, `repos/${repository}`, v.object({ parent: v.nullish(Named) }))
    const parent = (await unlessRefused(404, asked))?.parent?.full_name.toLowerCase()
    if (parent && !remotes.some((remote) => remote.repository === parent)) yield { host, repository: parent }
  }
}

function described(pull: Pull, host: string, remotes: readonly Remote[]): PullRequest {
  const [repository, headRepository] = [pull.base.repo.full_name, pull.head.repo?.full_name]
  const remoteFor = (name?: string): string | undefined =>
    remotes.find((remote) => remote.host === host && remote.repository === name?.toLowerCase())?.name
  return {
    host,
    repository,
    number: pull.number,
    url: pull.html_url,
    headBranch: pull.head.ref,
    headSha: pull.head.sha,
    headRepository,
    isFromFork: headRepository !== repository,
    baseBranch: pull.base.ref,
    baseRemote: remoteFor(repository),
    headRemote: remoteFor(headRepository),
  }
}

async function lookUp(options: Options, asking: Omit<Connection, 'host'>): Promise<PullRequest> {
  const { target, pullRequest } = options
  const remotes = gitHubRemotes(target)
  if (remotes.length === 0)
    throw new UserError(
      'no-github-remote',
      `No remote of ${oneLine(target, 300)} is on GitHub. Add one, or for an enterprise host run "gh auth login".`,
    )
  const branch = options.branch ?? tryGit(target, ['branch', '--show-current'])?.trim()
  const wanted = pullRequest ?? (branch ? wantedFor(target, branch, remotes) : undefined)
  if (wanted === undefined)
    throw new UserError('no-pull-request', 'HEAD is detached, so it has no pull request. Name a --branch.')

  let closed: Pull | undefined
  for await (const { host, repository } of homesOf(remotes, asking.signal)) {
    const pulls = await pullsIn({ host, ...asking }, repository, wanted)
    const open = pulls.find(({ state }) => state === 'open')
    if (open) return described(open, host, remotes)
    closed ??= pulls[0]
    // The same number in the next repository is another pull request.
    if (closed && typeof wanted === 'number') break
  }
  if (closed) assertOpen(closed)
  const where = [...new Set(remotes.map(({ repository }) => repository))].join(' or ')
  throw new UserError(
    'no-pull-request',
    typeof wanted === 'number'
      ? `${where} has no pull request #${wanted} that you can see. "gh pr list" shows them.`
      : `${oneLine(branch ?? '')} has no pull request in ${where}. Push it, and run "gh pr create".`,
  )
}

/** In the modes that need one, it is never undefined: they get an error that says why. */
export async function findPullRequest(
  options: Options,
  signal?: AbortSignal,
  onWait?: Connection['onWait'],
): Promise<PullRequest | undefined> {
  if (options.mode === 'comment' || options.mode === 'pull-request')
    return lookUp(options, { signal, onWait })
  const limit = AbortSignal.timeout(QUIET_LOOK_MS)
  try {
    return await lookUp(options, { signal: AbortSignal.any([limit, signal ?? limit]) })
  } catch (error) {
    if (error instanceof UserError && !signal?.aborted) return undefined
    throw error
  }
}
