import { runGit } from '../store/git.ts'
import { PEER_ROOT, tipsUnder } from '../store/refs.ts'
import { authorName } from '../store/repository.ts'
import { namedAuthors } from '../store/trust.ts'

/** Those who wrote the newest commit of a fetched ref, and those whom the user has named. */
export async function otherAuthors(): Promise<{ name: string; trusted: boolean }[]> {
  const tips = Object.values(tipsUnder(PEER_ROOT))
  const input = `${tips.join('\n')}\n`
  const seen =
    tips.length > 0
      ? (await runGit(['log', '--no-walk', '--format=%an', '--stdin'], { input })).output.toString()
      : ''
  const named = namedAuthors()
  return [...new Set([...named, ...seen.split('\n')])]
    .filter((name) => name && name !== authorName())
    .toSorted()
    .map((name) => ({ name, trusted: named.includes(name) }))
}
