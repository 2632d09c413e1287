// An export has no watcher to search it, so the page does.
import { compareIds } from '../../schemas/ids.ts'
import { searchable, searchWords } from '../../schemas/search.ts'
import type { FeedPage, SearchCorpus } from '../../schemas/site.ts'
import { loadData } from '../watcher/load-data.ts'

const PAGE_POSTS = 20

let corpus: SearchCorpus | undefined

export async function pageFromCorpus(scope: string, query: string, before?: string): Promise<FeedPage> {
  corpus ??= (await loadData('corpus')).map((entry) => ({ ...entry, text: searchable(entry.text) }))
  const words = searchWords(query)
  const found = corpus.filter(
    ({ id, scopes, text }) =>
      (!before || compareIds(id, before) < 0) &&
      scopes.includes(scope) &&
      words.every((word) => text.includes(word) || word === id),
  )
  const posts = await Promise.all(found.slice(0, PAGE_POSTS).map(({ id }) => loadData(`post/${id}`)))
  return {
    posts: posts.filter((post) => post !== null),
    next: found.length > PAGE_POSTS ? found[PAGE_POSTS - 1]?.id : undefined,
  }
}
