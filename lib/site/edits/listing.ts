// Which edits the Changes tab lists, and in which rows.
import { compareIds } from '../../../schemas/ids.ts'
import type { ChangeFilter } from '../../../schemas/site-edits.ts'
import { ALL_SCOPE } from '../../../schemas/site.ts'
import { groupBy } from '../../config/collections.ts'
import type { EditScope, QueueMarks } from '../../sessions/edits/queue.ts'
import type { Entry, Origin } from './catalog.ts'

/** The edits of one row, newest first. */
export type Group = [Entry, ...Entry[]]

export interface Listing {
  /** Newest first. */
  entries: Entry[]
  groups: Group[]
  files: number
  cleared: Set<Entry>
}

/** How many entries at the start pass a test that all later ones fail. */
function leadingCount(entries: readonly Entry[], passes: (id: string) => boolean): number {
  let [low, high] = [0, entries.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (passes(entries[middle]?.id ?? '')) low = middle + 1
    else high = middle
  }
  return low
}

export function entriesBetween(origins: readonly Origin[], { since = '', until }: ChangeFilter): Entry[] {
  return origins.flatMap(({ entries }) =>
    entries.slice(
      leadingCount(entries, (id) => compareIds(id, since) <= 0),
      leadingCount(entries, (id) => !until || compareIds(id, until) < 0),
    ),
  )
}

export function listEdits(origins: readonly Origin[], filter: ChangeFilter, marks: QueueMarks): Listing {
  const all = entriesBetween(origins, filter).sort((a, b) => compareIds(b.id, a.id))
  const cleared = new Set(all.filter(({ id, origin }) => marks.isCleared({ ...origin, id })))
  const entries = filter.withCleared || filter.until ? all : all.filter((entry) => !cleared.has(entry))
  const byFile = groupBy(entries, ({ file }) => file)
  const groups = filter.byFile ? [...byFile.values()] : entries.map((entry): Group => [entry])
  return { entries, groups, files: byFile.size, cleared }
}

/** A row of the sidebar in the queue's terms, given an origin within it. */
export function queueScopeOf(scope: string, { scopes, projectId, lane, issue, session }: Origin): EditScope {
  if (scope === ALL_SCOPE) return {}
  const work = issue ? { issue } : { lane, issue: '' }
  const depth = scopes.indexOf(scope)
  return { projectId, ...(depth > 0 && work), ...(depth > 1 && { session }) }
}
