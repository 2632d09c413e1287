// What `show` and `ask` share: storing a draft, presenting it, and saying so.
import { printError } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { currentSession, inSandbox } from '../config/settings.ts'
import { takeWelcome } from '../config/welcome.ts'
import { createPost, type CreatedPost } from '../feed/create-post.ts'
import type { PostDraft } from '../feed/draft.ts'
import type { Thread } from '../feed/thread.ts'
import { addReminder } from '../handoff/reminders.ts'
import { laneKey, seeSession } from '../handoff/sessions.ts'
import { placeOf, type Place } from '../project/place.ts'
import { projectIdForName } from '../project/project-id.ts'
import { mayOpenBrowser } from '../site/browser.ts'
import { present, type Presented } from '../site/present.ts'
import type { Arguments } from './arguments.ts'
import { postJson } from './json-views.ts'
import { openFeed } from '../feed/queries.ts'
import type { NamedNote } from '../feed/resolve.ts'
import { seriesReader, versionFinder, type VersionFinder } from '../feed/versions.ts'
import { openNotesReminder, unchangedWarning } from './version-report.ts'

export interface Published extends Presented {
  thread: Thread
  versionOf: VersionFinder
  /** About earlier versions and their notes. */
  remarks: string[]
}

/** A name that no project has begins a new one. */
export async function projectToFileUnder(
  name: string | undefined,
  here: Place,
): Promise<Pick<Place, 'projectId' | 'project'>> {
  if (!name || name === here.project) return here
  const { findProject } = await import('../feed/find.ts')
  return (await findProject(name)) ?? { projectId: projectIdForName(name), project: name }
}

async function relateToEarlier(
  thread: CreatedPost,
  resolves: readonly NamedNote[],
): Promise<Pick<Published, 'versionOf' | 'remarks'>> {
  const versionsBy = seriesReader(thread.index, thread.post)
  const versionOf = versionFinder(versionsBy)
  const reports =
    resolves.length > 0
      ? await (await import('./resolves.ts')).resolveBy(thread.post, resolves, versionOf)
      : []
  const index = resolves.length > 0 ? await openFeed(thread.projectId) : thread.index
  return {
    versionOf,
    remarks: [
      ...reports,
      unchangedWarning(thread, versionOf),
      openNotesReminder(thread, index, versionsBy),
    ].filter((remark) => typeof remark === 'string'),
  }
}

export async function publish(draft: PostDraft, args: Arguments): Promise<Published> {
  const here = placeOf(process.cwd())
  const session = currentSession()
  const { projectId, project } = await projectToFileUnder(args.get('project')?.trim(), here)
  const lane = args.get('lane')?.trim() || here.lane
  const related = ['revises', 'from', 'resolves'].some((flag) => args.has(flag))
  const relations = related ? await (await import('./relations.ts')).relationsOf(args, projectId) : undefined
  if (session) seeSession(session, here, laneKey(projectId, lane))
  const thread = await createPost(
    draft,
    {
      ...here,
      projectId,
      project,
      lane,
      issue: args.get('issue'),
      session,
    },
    relations,
  )
  const { id, questions } = thread.post
  if (session && questions.length > 0) addReminder(session, { projectId, post: id })

  if (thread.leftOut.length > 0) printError(`dailies: Left out: ${oneLine(thread.leftOut.join(', '), 600)}`)
  const welcome = takeWelcome()
  if (welcome) printError(welcome)
  const presented = await present(id, session, !args.has('no-open') && mayOpenBrowser())
  if (presented.problem)
    printError(`dailies: The post is stored, but cannot be shown yet. ${presented.problem}`)
  const { issue } = thread.post
  if (issue) (await import('../issues/schedule.ts')).refreshSoon(projectId, issue, here)
  return { thread, ...presented, ...(await relateToEarlier(thread, relations?.resolves ?? [])) }
}

export function asJson({ thread, url, viewers, opened, versionOf, remarks }: Published): object {
  return { post: postJson(thread, versionOf), url, viewers, opened, remarks }
}

export function forwardingHint(port: number | undefined): string | undefined {
  if (!process.env.SSH_CONNECTION || !port) return undefined
  return `This machine is remote. On your own, run: dailies open --ssh THIS_HOST, or ssh -L ${port}:127.0.0.1:${port} THIS_HOST`
}

/** Whether the person can see it now. */
export function whereItIs({ url, viewers, opened, port }: Presented): string[] {
  if (viewers > 0) return [`It is in the open page (${counted(viewers, 'tab')}). No need to open anything.`]
  const hint = forwardingHint(port)
  const hints = hint ? [hint] : []
  if (opened) return ['Opened the page in a browser.', ...hints]
  if (inSandbox()) return ['A hook is starting the page.', ...hints]
  return url ? ['No tab is open yet. Give the user this link.', ...hints] : []
}
