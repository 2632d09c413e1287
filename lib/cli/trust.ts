import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { listed, withRestCounted } from '../config/word-lists.ts'
import { headline } from '../feed/thread.ts'
import { authorName, storeExists } from '../store/repository.ts'
import { withStoreLock } from '../store/store-lock.ts'
import { setDeclined, setTrust } from '../store/trust.ts'
import { otherAuthors } from '../sync/authors.ts'
import { earlierRemovals, startTrusting } from '../sync/earlier-removals.ts'
import { settle } from '../sync/settle.ts'
import type { Arguments } from './arguments.ts'
import { agrees, say } from './confirm.ts'
import { sessionCounts } from './session-counts.ts'
import { refuseAgents } from './target.ts'

const LISTED_POSTS = 20

async function offerEarlierRemovals(args: Arguments, name: string): Promise<void> {
  const { ids, threads, sessionRecords } = await earlierRemovals(name)
  const amounts = [
    ...(threads.length > 0 ? [counted(threads.length, 'post')] : []),
    ...sessionCounts(sessionRecords),
  ]
  if (amounts.length === 0) return
  const lines = threads
    .slice(0, LISTED_POSTS)
    .map(({ post }) => `  ${post.id}  ${oneLine(headline(post), 70)}`)
  const plan = [
    `${oneLine(name)} has already removed, or pruned, ${listed(amounts)} by others that you still have${threads.length > 0 ? ':' : '.'}`,
    ...withRestCounted(lines, threads.length),
  ]
  if (await agrees(args, plan, 'Do the same here, for good?')) setDeclined(ids, false)
  else say(args, 'They stay. To remove them after all, run this again with --yes.')
}

export async function run(args: Arguments): Promise<void> {
  const names = args.positionals.map((name) => name.trim())
  const revokes = args.has('revoke')
  if (revokes) args.required(0, 'The author')
  if (names.length > 0) refuseAgents('trust')
  if (names.includes('')) throw args.misuse('An author’s name is blank')
  if (revokes && names.includes(authorName()))
    throw args.misuse('Your own name always counts, since that is how your other machines do')
  const known = new Set((await otherAuthors()).map(({ name }) => name))
  for (const name of names) {
    if (revokes) setTrust(name, false)
    else await startTrusting(name).then(() => offerEarlierRemovals(args, name))
  }
  // What they wrote earlier is delivered now.
  if (names.length > 0 && storeExists()) await withStoreLock(settle)

  const authors = await otherAuthors()
  if (args.has('json')) return printJson({ you: authorName(), authors })
  const changed = names.map((name) => {
    const unseen =
      known.has(name) || name === authorName() ? '' : ' Nothing under that name has been fetched yet.'
    return revokes
      ? `What ${oneLine(name)} writes no longer reaches your agents.`
      : `Notes under the name ${oneLine(name)} now reach your agents, and new removals under it apply here.${unseen}`
  })
  const table = authors.map(
    ({ name, trusted }) => `${trusted ? 'trusted    ' : 'not trusted'}  ${oneLine(name)}`,
  )
  print((names.length > 0 ? changed : [`you          ${oneLine(authorName())}`, ...table]).join('\n'))
}
