import { print, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { authorName, storeExists } from '../store/repository.ts'
import { withStoreLock } from '../store/store-lock.ts'
import { setTrust } from '../store/trust.ts'
import { otherAuthors } from '../sync/authors.ts'
import { settle } from '../sync/settle.ts'
import type { Arguments } from './arguments.ts'
import { refuseAgents } from './target.ts'

export async function run(args: Arguments): Promise<void> {
  const names = args.positionals.map((name) => name.trim())
  const revokes = args.has('revoke')
  if (revokes) args.required(0, 'The author')
  if (names.length > 0) refuseAgents('trust')
  if (names.includes('')) throw args.misuse('An author’s name is blank')
  if (revokes && names.includes(authorName()))
    throw args.misuse('Your own name always counts, since that is how your other machines do')
  const known = new Set((await otherAuthors()).map(({ name }) => name))
  for (const name of names) setTrust(name, !revokes)
  // What they wrote earlier is delivered now, and what they removed goes.
  if (names.length > 0 && storeExists()) await withStoreLock(settle)

  const authors = await otherAuthors()
  if (args.has('json')) return printJson({ you: authorName(), authors })
  const changed = names.map((name) => {
    const unseen =
      known.has(name) || name === authorName() ? '' : ' Nothing under that name has been fetched yet.'
    return revokes
      ? `What ${oneLine(name)} writes no longer reaches your agents.`
      : `Notes under the name ${oneLine(name)} now reach your agents, and removals under it apply here.${unseen}`
  })
  const listed = authors.map(
    ({ name, trusted }) => `${trusted ? 'trusted    ' : 'not trusted'}  ${oneLine(name)}`,
  )
  print((names.length > 0 ? changed : [`you          ${oneLine(authorName())}`, ...listed]).join('\n'))
}
