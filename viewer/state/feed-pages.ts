import { DEVLOG_OF, type FeedPage } from '../../schemas/site.ts'
import { loadData } from '../watcher/load-data.ts'
import { isExport } from '../watcher/mode.ts'
import { adoptReviews } from './reviews.ts'

export const FIRST_CURSOR = 'latest'

export interface FeedSubject {
  scope: string
  /** Empty when it is not a search. */
  query: string
  /** The scope's devlog entries, in place of its posts. */
  tab?: string
}

/** As the data files and a post's `scopes` name it. */
export const scopeKeyOf = ({ scope, tab }: FeedSubject): string => (tab ? DEVLOG_OF + scope : scope)

/** `offBeat` says that the cursor does not follow from the first page, so an export has no file for it. */
export async function loadPage(subject: FeedSubject, cursor: string, offBeat: boolean): Promise<FeedPage> {
  const [scope, { query }] = [scopeKeyOf(subject), subject]
  if (isExport && (query || offBeat)) {
    const { pageFromCorpus } = await import('../search/corpus.ts')
    return pageFromCorpus(scope, query, cursor === FIRST_CURSOR ? undefined : cursor)
  }
  return query
    ? loadData(`search/${scope}/${cursor}`, query)
    : loadData(`feed/${scope}/${cursor}`).then(adoptReviews)
}
