import { removalIsUnfinished } from '../config/errands.ts'
import { codeOf, UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { headline, type Thread } from '../feed/thread.ts'
import { groupByProject, tipsUnder } from '../store/refs.ts'
import { authorName } from '../store/repository.ts'
import { PEER_ROOTS, remoteOfRef } from '../sync/ref-names.ts'
import { displayUrl, holdsProject, readRemotes } from '../sync/remotes.ts'
import { writeTombstones } from '../sync/tombstones.ts'
import type { Arguments } from './arguments.ts'
import { confirm } from './confirm.ts'
import { finishRemoval } from './finish-removal.ts'
import { chooseForRemoval, type Chosen } from './remove-choice.ts'

function describeThread({ post, responses, held }: Thread): string {
  const said = [...responses, ...held].filter(({ kind }) => kind === 'comment' || kind === 'answer').length
  const facts = [
    post.items.length > 0 && counted(post.items.length, 'file'),
    said > 0 && (said === 1 ? '1 note or answer' : `${said} notes and answers`),
    post.author !== authorName() && `by ${oneLine(post.author, 40)}`,
  ].filter(Boolean)
  return `  ${post.id}  ${oneLine(headline(post), 70)}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`
}

async function describe({ byProject, posts, newest, what }: Chosen): Promise<string[]> {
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
    remotes.length > 0 && newest.some(({ fetched, post }) => fetched && post.author !== authorName())
  return [
    `This removes ${what}${counted(posts, 'post')} for good, ${where}, with every note and each file that no other post uses:`,
    ...newest.map(describeThread),
    ...(posts > newest.length ? [`  … and ${posts - newest.length} more`] : []),
    ...(wasSentElsewhere
      ? [
          'A remote that is no longer set keeps what it was sent. Delete that repository, or set it again and sync.',
        ]
      : []),
    ...(othersToo
      ? ['Another author’s post leaves the remote and their machines only once they trust you.']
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
  await confirm(args, await describe(chosen), 'Remove?')
  for (const [projectId, records] of chosen.byProject) await writeTombstones(projectId, { records })
  await finishRemoval()
  if (args.has('json')) printJson({ removed: [...chosen.byProject.values()].flat() })
  else print(`Removed ${counted(chosen.posts, 'post')}.`)
}
