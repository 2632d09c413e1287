import { startInBackground } from '../config/background.ts'
import { syncsByItself } from '../config/errands.ts'
import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { ALL_POSTS } from '../feed/filing.ts'
import { nameOfProject, twoProjectsNamed } from '../feed/find.ts'
import { openAllFeeds, openFeed } from '../feed/queries.ts'
import { placeOf } from '../project/place.ts'
import { nameInId } from '../project/project-id.ts'
import { idsOfProject, mainIdOf } from '../store/aliases.ts'
import { coverJoinedIds } from '../sync/assign.ts'
import { joinProjects } from '../sync/join.ts'
import { displayUrl } from '../config/git-urls.ts'
import { holdsProject, holdsSessions, readRemotes } from '../sync/remotes.ts'
import { remoteStates } from '../sync/state.ts'
import type { Arguments } from './arguments.ts'
import { confirm } from './confirm.ts'

/** Among those in the store and those that a remote holds, other than this one. */
async function projectMeant(typed: string, own: readonly string[]): Promise<string> {
  const stored = (await openAllFeeds()).map((index) => ({ id: index.project, name: nameOfProject(index) }))
  const offered = remoteStates().flatMap(({ offers = [] }) =>
    offers.map((id) => ({ id, name: nameInId(id) })),
  )
  const others = [...stored, ...offered].filter(({ id }) => !own.includes(id))
  const [match, rival] = new Set(
    others.filter(({ id, name }) => typed === id || typed === name).map(({ id }) => mainIdOf(id)),
  )
  if (match && rival) throw twoProjectsNamed(typed, match, rival)
  if (match) return match
  const cause = own.includes(typed)
    ? `${typed} is this project already`
    : `There is no other project "${oneLine(typed)}"`
  throw new UserError(
    'not-found',
    `${cause}. The others are: ${oneLine([...new Set(others.map(({ id }) => id))].join(', '), 400) || 'none'}.`,
  )
}

export async function run(args: Arguments): Promise<void> {
  const { projectId, project } = placeOf(process.cwd())
  const other = await projectMeant(args.required(0, 'The project').trim(), idsOfProject(projectId))
  const posts = async (id: string): Promise<string> =>
    `${counted((await openFeed(id)).count(ALL_POSTS), 'post')} here`
  const remotes = (await readRemotes()).filter(
    (remote) => holdsProject(remote, projectId) || holdsProject(remote, other),
  )
  const plan = [
    `${oneLine(project)} (${projectId}, ${await posts(projectId)}) and ${other} (${await posts(other)}) will be one project, for good.`,
    ...remotes.map((remote) => {
      const withSessions = holdsSessions(remote, projectId) || holdsSessions(remote, other)
      return `All of it will be synced with ${displayUrl(remote.url)}${withSessions ? ', and so will the sessions and transcripts of both' : ''}.`
    }),
  ]
  await confirm(args, plan, 'Join them?')
  await joinProjects(projectId, other)
  await coverJoinedIds()
  await openFeed(other)
  if (syncsByItself()) startInBackground('sync')
  if (args.has('json')) printJson({ project: other, ids: idsOfProject(other) })
  else print(`Joined.${remotes.length > 0 ? ' The next sync brings its history down.' : ''}`)
}
