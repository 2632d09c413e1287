// The Changes tab's data. Only the watcher has it, so that no export can.
import { compareIds } from '../../../schemas/ids.ts'
import {
  postOfEdit,
  WINDOW_ROWS,
  type ChangeFilter,
  type ChangeRow,
  type ChangeWindow,
  type EditsBefore,
  type SiteEdit,
} from '../../../schemas/site-edits.ts'
import { groupsOf, POSTS_ON_EDITS, postsInGroup } from '../../feed/filing.ts'
import { openFeed } from '../../feed/queries.ts'
import type { Thread } from '../../feed/thread.ts'
import { clearQueue, markSeen, QueueMarks } from '../../sessions/edits/queue.ts'
import { openSessions } from '../../sessions/filing.ts'
import { dayOf } from '../../store/index/layout.ts'
import { newestFirst } from '../../store/index/project-index.ts'
import { scopePath } from '../site-post.ts'
import { Catalog, type Entry } from './catalog.ts'
import { entriesBetween, listEdits, queueScopeOf, type Group } from './listing.ts'
import { forgetEdits, recallEdits } from './stored-edits.ts'

function once<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make())
  return known.get(key) as Value
}

async function postsOnEdits(projectId: string, day: string): Promise<Set<string>> {
  return new Set((await openFeed(projectId)).listedOn(POSTS_ON_EDITS, day).map(({ id }) => id))
}

export class EditData {
  readonly catalog = new Catalog()
  /** Settles when the catalog has been read. The feed never waits for it. */
  loaded: Promise<void> = Promise.resolve()
  private readonly addressOf: (projectId: string, edit: string) => string

  constructor(addressOf: (projectId: string, edit: string) => string) {
    this.addressOf = addressOf
  }

  async reread(projectId: string): Promise<void> {
    await this.catalog.read(await openSessions(projectId))
    forgetEdits()
  }

  /** `query` has a `ChangeFilter`, and the edit whose row is wanted. */
  async window(scope: string, from: number, query: URLSearchParams): Promise<ChangeWindow> {
    await this.loaded
    const [since, until, wanted] = ['since', 'until', 'edit'].map((name) => query.get(name) ?? undefined)
    const filter = { since, until, byFile: query.has('byFile'), withCleared: query.has('withCleared') }
    const marks = new QueueMarks()
    const { entries, groups, files, cleared } = listEdits(this.catalog.origins(scope), filter, marks)
    const noted = new Map<string, Promise<Set<string>>>()
    const hasNotes = async ({ id, origin: { projectId } }: Entry): Promise<boolean> => {
      const day = dayOf(id)
      return (await once(noted, `${projectId} ${day}`, () => postsOnEdits(projectId, day))).has(
        postOfEdit(id),
      )
    }
    const currentAt = wanted ? groups.findIndex(holds(wanted)) : 0
    // A file's later edits must not take the place of the one that is being read.
    const current = groups[currentAt]?.filter(({ id }) => !wanted || id <= wanted) ?? []
    const shown = [...groups.slice(from, from + WINDOW_ROWS), current]
    const edits = await this.read(shown.flatMap((group) => [...group.slice(0, 1), ...group.slice(-1)]))
    const rowAt = async (
      position: number,
      group: Entry[] = groups[position] ?? [],
    ): Promise<ChangeRow | undefined> => {
      const [newest] = group
      const edit = newest && edits.get(newest.id)
      if (!edit) return undefined
      return {
        position,
        edit,
        first: group.length > 1 ? edits.get(group.at(-1)?.id ?? '') : undefined,
        edits: group.length,
        seen: group.every(({ id }) => marks.isSeen(id)),
        cleared: cleared.has(newest),
        hasNotes: (await Promise.all(group.map(hasNotes))).includes(true),
      }
    }
    const rows: ChangeRow[] = []
    for (let position = from; position < Math.min(from + WINDOW_ROWS, groups.length); position++) {
      const row = await rowAt(position)
      if (row) rows.push(row)
    }
    return {
      rows,
      total: groups.length,
      current: await rowAt(currentAt, current),
      newest: entries[0]?.id,
      edits: entries.length,
      files,
      unseen: entries.filter(({ id }) => !marks.isSeen(id)).length,
      cleared: cleared.size,
    }
  }

  /** Marks the row that holds `edit`, or else every row. Edits after `upTo` are ones that the person has not been shown. */
  mark(scope: string, filter: ChangeFilter, upTo: string, edit: string | undefined, seen: boolean): void {
    const marks = new QueueMarks()
    const { entries, groups } = listEdits(this.catalog.origins(scope), filter, marks)
    const ids = (edit ? (groups.find(holds(edit)) ?? []) : entries).map(({ id }) => id)
    markSeen(
      ids.filter((id) => id <= upTo && marks.isSeen(id) !== seen),
      seen,
    )
  }

  clear(scope: string, upTo: string): void {
    const [origin] = this.catalog.origins(scope)
    if (origin) clearQueue(queueScopeOf(scope, origin), upTo)
  }

  /** For each post, the edits that its session made since the post before it in its issue or lane. */
  before(threads: readonly Thread[]): (EditsBefore | undefined)[] {
    // A page's posts mostly share a day, whose list is then read once.
    const days = new Map<string, string[]>()
    return threads.map(({ projectId, post, index }) => {
      const [scope = '', group = ''] = [scopePath(projectId, post).at(-1), groupsOf(post).at(-1)]
      const origins = post.session && !post.edit ? this.catalog.origins(scope) : []
      if (origins.length === 0) return undefined
      const [list, day] = [postsInGroup(group), dayOf(post.id)]
      const sameDay = once(days, `${projectId} ${day} ${list}`, () =>
        index
          .listedOn(list, day)
          .map(({ id }) => id)
          .toSorted(compareIds),
      )
      const since =
        sameDay.findLast((id) => compareIds(id, post.id) < 0) ??
        newestFirst([index], list, post.id).next().value?.id
      const edits = entriesBetween(origins, { since, until: post.id }).length
      return edits > 0 ? { edits, since } : undefined
    })
  }

  private async read(entries: readonly Entry[]): Promise<Map<string, SiteEdit>> {
    const edits = new Map<string, SiteEdit>()
    for (const projectId of new Set(entries.map(({ origin }) => origin.projectId))) {
      const own = entries.filter(({ origin }) => origin.projectId === projectId)
      const scopes = new Map(own.map(({ id, origin }) => [id, origin.scopes]))
      for (const { edit, fetched } of recallEdits(await openSessions(projectId), [...scopes.keys()])) {
        const sides = this.addressOf(projectId, edit.id)
        edits.set(edit.id, { ...edit, projectId, scopes: scopes.get(edit.id) ?? [], sides, fetched })
      }
    }
    return edits
  }
}

function holds(edit: string): (group: Group) => boolean {
  return (group) => group.some(({ id }) => id === edit)
}
