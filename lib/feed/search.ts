import { compareIds } from '../../schemas/ids.ts'
import { LIMITS } from '../../schemas/limits.ts'
import { searchWords } from '../../schemas/search.ts'
import { daysNewestFirst, type ProjectIndex } from '../store/index/project-index.ts'
import { dayOf } from '../store/index/layout.ts'
import { ALL_POSTS } from './filing.ts'
import { idsMeant } from './find.ts'

export interface Found {
  index: ProjectIndex
  id: string
}

/** Agents quote ids, of posts and of their files and notes. Without its letter, an id's end could be a word. */
function postsNamed(indexes: readonly ProjectIndex[], list: string, words: readonly string[]): Found[] {
  const [typed = ''] = words
  if (words.length > 1 || typed[1] !== '_') return []
  return indexes.flatMap((index) =>
    idsMeant(index, typed).flatMap(([, root]) =>
      index.listedOn(list, dayOf(root)).some(({ id }) => id === root) ? { index, id: root } : [],
    ),
  )
}

/** The posts of a list whose threads hold every word, newest first, found a day at a time as they are taken. */
export function* postsMatching(
  indexes: readonly ProjectIndex[],
  list: string,
  query: string,
  before?: string,
): Generator<Found> {
  const words = searchWords(query.slice(0, LIMITS.searchLength))
  const named = postsNamed(indexes, list, words)
  if (named.length > 0) return yield* named.filter(({ id }) => !before || compareIds(id, before) < 0)
  for (const [day, holders] of daysNewestFirst(indexes, list, before)) {
    const found = holders.flatMap((index) => {
      const roots = index.rootsHolding(day, words)
      const listed =
        roots.size === 0 || list === ALL_POSTS ? [...roots] : index.listedOn(list, day).map(({ id }) => id)
      return listed
        .filter((id) => roots.has(id) && (!before || compareIds(id, before) < 0))
        .map((id) => ({ index, id }))
    })
    yield* found.toSorted((a, b) => compareIds(b.id, a.id))
  }
}
