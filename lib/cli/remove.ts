import { idsOfKind } from '../../schemas/ids.ts'
import { removalIsUnfinished } from '../config/errands.ts'
import { codeOf, UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { listed, withRestCounted } from '../config/word-lists.ts'
import { openFeed } from '../feed/queries.ts'
import { headline, type Thread } from '../feed/thread.ts'
import { withPartsLock, writeOmissions } from '../sessions/kept/omissions.ts'
import { eraseKeptFiles, keptPath } from '../sessions/kept/review-fixes.ts'
import { authorName } from '../store/repository.ts'
import { sessionRecordsNotBy } from '../sync/earlier-removals.ts'
import { findQuoting } from '../sync/quoting.ts'
import { groupByProject, tipsUnder } from '../store/refs.ts'
import { PEER_ROOTS, remoteOfRef } from '../sync/ref-names.ts'
import { displayUrl } from '../config/git-urls.ts'
import { holdsProject, holdsSessions, readRemotes } from '../sync/remotes.ts'
import { reelsTellingSessions } from '../sync/telling-reels.ts'
import { writeTombstones } from '../sync/tombstones.ts'
import type { Arguments } from './arguments.ts'
import { confirm } from './confirm.ts'
import { finishRemoval } from './finish-removal.ts'
import { chooseForRemoval, type Chosen } from './remove-choice.ts'
import { forgetWorkOn, forgetWorktreesOf, runsKeepingFiles } from './remove-leftovers.ts'
import { sessionCounts } from './session-counts.ts'

function describeThread({ post, responses, held }: Thread): string {
  const said = [...responses, ...held].filter(({ kind }) => kind === 'comment' || kind === 'answer').length
  const facts = [
    post.items.length > 0 && counted(post.items.length, 'file'),
    said > 0 && (said === 1 ? '1 note or answer' : `${said} notes and answers`),
    post.author !== authorName() && `by ${oneLine(post.author, 40)}`,
  ].filter(Boolean)
  return `  ${post.id}  ${oneLine(headline(post), 70)}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`
}

function amountOf({ byProject, posts }: Chosen): string {
  const others = sessionCounts([...byProject.values()].flat())
  return listed(posts === 0 && others.length > 0 ? others : [counted(posts, 'post'), ...others])
}

/** By project. The purge searches again, whatever led to it. This look is to tell the person first. */
async function quotingOf({ byProject, sessions }: Chosen): Promise<Map<string, string[]>> {
  const going = new Set([...byProject.values()].flat())
  const found = new Map<string, string[]>()
  for (const [projectId, ids] of byProject) {
    const feed = await openFeed(projectId)
    const telling = sessions.size > 0 ? reelsTellingSessions(feed, [...sessions.keys()]) : []
    const reels = telling.filter((id) => !going.has(id))
    const { records } = await findQuoting(feed, [...idsOfKind(ids, 'post'), ...reels], going)
    for (const [holder, more] of [...records, [projectId, reels] as const])
      found.set(holder, [...new Set([...(found.get(holder) ?? []), ...more])])
  }
  return found
}

function describeHolders(ids: readonly string[]): string {
  const reels = idsOfKind(ids, 'post')
  const named = reels.length > 0 ? [`${counted(reels.length, 'reel')} (${reels.join(', ')})`] : []
  return `  and what holds their words or files: ${listed([...sessionCounts(ids), ...named])}`
}

async function describe(
  chosen: Chosen,
  quoting: readonly string[],
  runs: readonly string[],
): Promise<string[]> {
  const { byProject, posts, newest, what, isWhole } = chosen
  const remotes = (await readRemotes()).filter((remote) =>
    [...byProject.keys()].some((id) => holdsProject(remote, id)),
  )
  const where =
    remotes.length > 0
      ? `here, on ${remotes.map(({ url }) => displayUrl(url)).join(' and ')}, and on the other machines`
      : 'from the store'
  const wasSentElsewhere = [...groupByProject(tipsUnder(...PEER_ROOTS))].some(
    ([id, tips]) =>
      byProject.has(id) &&
      Object.keys(tips).some((ref) => !remotes.some(({ name }) => name === remoteOfRef(ref))),
  )
  const othersToo =
    remotes.length > 0 &&
    (newest.some(({ fetched, post }) => fetched && post.author !== authorName()) ||
      (await sessionRecordsNotBy(authorName(), [...byProject.values()].flat())).length > 0)
  const mayBeKeptElsewhere =
    isWhole &&
    remotes.length > 0 &&
    [...byProject.keys()].some((id) => !remotes.some((remote) => holdsSessions(remote, id)))
  return [
    `This removes ${what}${amountOf(chosen)} for good, ${where}${posts > 0 ? ', with every note and each file that no other post uses:' : '.'}`,
    ...withRestCounted(newest.map(describeThread), posts),
    ...(quoting.length > 0 ? [describeHolders(quoting)] : []),
    ...runs.map((id) => `  and a review's patch or copies of files, in ${keptPath({ id })}`),
    ...(wasSentElsewhere
      ? [
          'A remote that is no longer set keeps what it was sent. Delete that repository, or set it again and sync.',
        ]
      : []),
    ...(mayBeKeptElsewhere
      ? [
          'Sessions are not synced here. Another machine keeps its transcripts and edits, less what quotes these posts, until you run this there too.',
        ]
      : []),
    ...(othersToo
      ? ['What another author wrote leaves the remote and their machines only once they trust you.']
      : []),
  ]
}

export async function run(args: Arguments): Promise<void> {
  const wasInterrupted = removalIsUnfinished()
  let chosen: Chosen
  try {
    chosen = await chooseForRemoval(args)
  } catch (error) {
    await finishRemoval()
    // The very post may have been half removed.
    if (!wasInterrupted || codeOf(error) !== 'not-found') throw error
    throw new UserError(
      'not-found',
      `${(error as UserError).message} A removal that had been interrupted is now finished.`,
    )
  }
  const quoting = await quotingOf(chosen)
  const [project] = args.has('project') ? chosen.byProject.keys() : []
  const runs = await runsKeepingFiles([...chosen.sessions.keys()], project)
  await confirm(args, await describe(chosen, [...quoting.values()].flat(), runs), 'Remove?')
  for (const id of runs) eraseKeptFiles(id)
  for (const [session, projectId] of chosen.sessions)
    await withPartsLock(() => writeOmissions(projectId, [session]))
  if (project) await forgetWorktreesOf(project)
  // Naming what was found here spares the purge a second reading of the history.
  for (const [projectId, ids] of chosen.byProject)
    await writeTombstones(projectId, { records: [...ids, ...(quoting.get(projectId) ?? [])] })
  await finishRemoval()
  if (project) forgetWorkOn(project)
  if (args.has('json')) printJson({ removed: [...chosen.byProject.values()].flat() })
  else print(`Removed ${amountOf(chosen)}.`)
}
