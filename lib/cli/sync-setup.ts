// `sync --remote` and `sync --forget`.
import { existsSync, realpathSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { ID_PREFIX } from '../../schemas/ids.ts'
import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { storePath } from '../config/paths.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { withRestCounted } from '../config/word-lists.ts'
import { ALL_POSTS } from '../feed/filing.ts'
import { nameOfProject } from '../feed/find.ts'
import { openAllFeeds, openFeed } from '../feed/queries.ts'
import { findCheckout, originOf } from '../project/checkout.ts'
import { placeOf, type Place } from '../project/place.ts'
import { idFromOrigin, normaliseOrigin } from '../project/project-id.ts'
import { chosenIdsOf, idsOfProject } from '../store/aliases.ts'
import { isEmptied, readCommits } from '../store/commits.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { isOwnRef, tipsOf } from '../store/refs.ts'
import { ensureStore } from '../store/repository.ts'
import { assignRemote } from '../sync/assign.ts'
import { hasOwnRecords, joinProjects } from '../sync/join.ts'
import { isPublic } from '../sync/public-remote.ts'
import { displayUrl, isLocalUrl } from '../config/git-urls.ts'
import { EVERY_PROJECT, holdsProject, readRemotes, remoteAt, type Remote } from '../sync/remotes.ts'
import type { Connection } from '../store/call-git.ts'
import { updateState } from '../sync/state.ts'
import { listRemote } from '../sync/transport.ts'
import type { Arguments } from './arguments.ts'
import { confirm } from './confirm.ts'

const LISTED_PROJECTS = 20

async function describeProject(index: ProjectIndex, here: Place): Promise<string> {
  const ownTips = Object.entries(tipsOf(index.project)).flatMap(([ref, tip]) => (isOwnRef(ref) ? [tip] : []))
  const posts = (await readCommits(ownTips)).filter(
    (commit) => commit.record?.startsWith(`${ID_PREFIX.post}_`) && !isEmptied(commit),
  )
  const own = new Set(posts.map(({ record }) => record)).size
  const others = index.count(ALL_POSTS) - own
  const name = index.project === here.projectId ? here.project : nameOfProject(index)
  return `  ${oneLine(name)}: ${counted(own, 'post')} so far${others > 0 ? `, and not the ${others} from other machines, each of which sends its own` : ''}`
}

/** A project's own repository would publish it all with its next `git push --mirror`. */
function checkLocalRemote({ url }: Remote, here: Place): void {
  if (!isLocalUrl(url)) return
  const path = url.startsWith('file://') ? fileURLToPath(url) : url
  // Git also takes a path without its ending.
  const folder = realpathSync(existsSync(path) ? path : `${path}.git`)
  const isAtWork =
    existsSync(join(folder, '.git')) ||
    basename(folder) === '.git' ||
    folder === findCheckout(here.root).commonDir
  if (
    isAtWork ||
    (basename(folder) === 'store.git' && existsSync(join(folder, '../state/writer'))) ||
    folder === realpathSync(storePath())
  )
    throw new UserError(
      'bad-remote',
      `${displayUrl(url)} is ${isAtWork ? 'a project’s own repository' : 'a Dailies store'}. Make a new one for this, with "git init --bare".`,
    )
}

/** A remote for every project and a project's own do not replace each other. */
function stillSentTo({ url, projects, sessions }: Remote, isForAll: boolean): string[] {
  const own = projects.filter((id) => id !== EVERY_PROJECT)
  const where = `${displayUrl(url)}${sessions.length > 0 ? ', with sessions' : ''}`
  if (isForAll)
    return own.length > 0
      ? [
          `Also still sent to ${where}: ${oneLine(own.join(', '), 300)}. "dailies sync --forget --all" first ends that.`,
        ]
      : []
  return projects.includes(EVERY_PROJECT)
    ? [
        `It also still goes to ${where}, which is set for every project. "dailies sync --forget --all" ends that.`,
      ]
    : []
}

/** Git's settings cannot leave one project out of "every". */
function checkSessionsCanStay(args: Arguments, known?: Remote): void {
  if (args.has('all') || args.has('sessions') || !known?.sessions.includes(EVERY_PROJECT)) return
  throw new UserError(
    'usage',
    `${displayUrl(known.url)} is sent the sessions of every project. Run this with --all to end that, and then with --sessions in the projects that are to send theirs.`,
  )
}

async function whatIsSent(
  args: Arguments,
  here: Place,
  { name, url }: Remote,
  remotes: readonly Remote[],
): Promise<string[]> {
  const indexes = args.has('all') ? await openAllFeeds() : [await openFeed(here.projectId)]
  const projects = await Promise.all(
    indexes.slice(0, LISTED_PROJECTS).map((index) => describeProject(index, here)),
  )
  const origin = originOf(findCheckout(here.root))
  const isOrigin = origin && normaliseOrigin(origin, here.root) === normaliseOrigin(url, here.root)
  return [
    `${args.has('all') ? 'Every project, and any that you start later,' : 'This project'} will be sent to ${displayUrl(url)}, now and from now on:`,
    ...withRestCounted(projects, indexes.length),
    'That is each post made here with its files, and every note and answer, with your account’s and this machine’s name.',
    args.has('sessions')
      ? 'Kept sessions, with their transcripts, are sent too.'
      : 'Sessions and their transcripts are not sent.',
    ...remotes.flatMap((other) => (other.name === name ? [] : stillSentTo(other, args.has('all')))),
    ...(isOrigin
      ? ['That is the project’s own origin: whoever can read the code will be able to read all this.']
      : []),
  ]
}

/** A new clone gets its id from the origin. If this checkout's is older than that, the clone must be told. */
async function announceOrigin({ root, projectId }: Place): Promise<void> {
  const cloneId = idFromOrigin(findCheckout(root))
  if (cloneId && !idsOfProject(projectId).includes(cloneId) && !hasOwnRecords(cloneId))
    await joinProjects(cloneId, projectId)
}

export async function setUp(args: Arguments, connection: Connection): Promise<void> {
  const remote = remoteAt(args.get('remote') ?? '')
  const here = placeOf(process.cwd())
  ensureStore()
  const remotes = await readRemotes()
  checkSessionsCanStay(
    args,
    remotes.find(({ name }) => name === remote.name),
  )
  await listRemote(remote, connection)
  checkLocalRemote(remote, here)
  if (!args.has('allow-public') && (await isPublic(remote.url))) {
    throw new UserError(
      'public-remote',
      `${displayUrl(remote.url)} can be read without credentials, so your posts and notes would be public. Make it private, or add --allow-public.`,
    )
  }
  await confirm(args, await whatIsSent(args, here, remote, remotes), 'Send it?')
  await announceOrigin(here)
  await assignRemote(
    args.has('all') ? [EVERY_PROJECT] : chosenIdsOf(here.projectId),
    remote,
    args.has('sessions'),
  )
  updateState(remote, { privacy: { at: Date.now(), mayBePublic: args.has('allow-public') } })
}

export async function forget(args: Arguments): Promise<void> {
  const { projectId, project } = placeOf(process.cwd())
  const before = await readRemotes()
  const ids = args.has('all') ? before.flatMap(({ projects }) => projects) : idsOfProject(projectId)
  const forAll = before.find(({ projects }) => projects.includes(EVERY_PROJECT))
  if (forAll && !args.has('all')) {
    throw new UserError(
      'usage',
      `${displayUrl(forAll.url)} is set for every project. Run "dailies sync --forget --all", and then set it for those you want.`,
    )
  }
  const forgotten = before
    .filter((remote) => args.has('all') || holdsProject(remote, projectId))
    .map(({ url }) => displayUrl(url))
  if (forgotten.length > 0) await assignRemote(ids)
  if (args.has('json')) return printJson({ forgotten })
  const who = args.has('all') ? 'No project' : oneLine(project)
  print(
    forgotten.length > 0
      ? `${who} ${args.has('all') ? 'syncs any more' : 'no longer syncs'}. What was sent stays on ${forgotten.join(' and ')}.`
      : 'No remote was set.',
  )
}
