// Which of an entry's files are set against which.
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { familyOf } from '../compare/modes.ts'
import type { Pair } from '../compare/pair.ts'
import { itemsOf } from '../post/post-files.ts'
import { words } from './words.ts'

export interface Sides {
  pairs: Pair<SiteItem>[]
  /** The files that have nothing to be compared with. */
  before: SiteItem[]
  after: SiteItem[]
  neither: SiteItem[]
}

const areComparable = (old: SiteItem, now: SiteItem): boolean =>
  !old.pruned && !now.pruned && familyOf(old.kind, now.kind) !== 'mixed'

export function sideLabelOf({ devlog }: SitePost, { id }: SiteItem): string {
  if (devlog?.before.includes(id)) return words.before
  return devlog?.after.includes(id) ? words.after : words.files
}

/** Files of one name go together, and the rest in the order given. */
export function sidesOf(entry: SitePost): Sides {
  const [before, after] = [
    itemsOf(entry, entry.devlog?.before ?? []),
    itemsOf(entry, entry.devlog?.after ?? []),
  ]
  const unpaired = new Set(before)
  const partners = new Map<SiteItem, SiteItem>()
  for (const byName of [true, false]) {
    for (const now of after.filter((item) => !partners.has(item))) {
      const old = [...unpaired].find(
        (item) => areComparable(item, now) && (!byName || item.name === now.name),
      )
      if (old && unpaired.delete(old)) partners.set(now, old)
    }
  }
  return {
    pairs: after.flatMap((now): Pair<SiteItem>[] => {
      const old = partners.get(now)
      return old ? [[old, now]] : []
    }),
    before: [...unpaired],
    after: after.filter((item) => !partners.has(item)),
    neither: entry.items.filter((item) => !before.includes(item) && !after.includes(item)),
  }
}
