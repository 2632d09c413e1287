import { compareIds } from '../../schemas/ids.ts'

/** All that a feed remembers of the posts that it has passed. */
export interface Outline {
  /** Newest first. A post stays after it leaves the scope, so that none vanishes as it is answered. */
  ids: string[]
  /** The cursor of the next older page. */
  next?: string
  /** The post that the feed starts at, when there are newer ones that it leaves out. */
  ceiling?: string
}

/** The newest and the oldest post on screen. Ids rather than positions, which each arrival would shift. */
export type Sight = [newest: string, oldest: string]

/** Where the post is, or would be. */
export function positionIn(ids: string[], id: string): number {
  let [low, high] = [0, ids.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (compareIds(ids[middle] ?? id, id) > 0) low = middle + 1
    else high = middle
  }
  return low
}

export function isListed(ids: string[], id: string): boolean {
  return ids[positionIn(ids, id)] === id
}

export function withIds(ids: string[], more: string[]): string[] {
  const added = [...new Set(more)].filter((id) => !isListed(ids, id))
  return added.length > 0 ? [...ids, ...added].sort((a, b) => compareIds(b, a)) : ids
}

/** Whether a post of this age lies in the stretch that has been paged through. */
export function covers({ next, ceiling }: Outline, id: string): boolean {
  return (!next || compareIds(id, next) >= 0) && (!ceiling || compareIds(id, ceiling) <= 0)
}

/** The posts on screen, and `reach` more on either side. */
export function idsAround(ids: string[], sight: Sight | undefined, reach: number): string[] {
  const [first = 0, last = 0] = sight?.map((id) => positionIn(ids, id)) ?? []
  return ids.slice(Math.max(0, first - reach), last + reach + 1)
}
