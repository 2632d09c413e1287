import type { Sight } from '../state/feed-outline.ts'

/** For a post that was never on the page. The scroll anchor absorbs the error. */
const GUESSED_PX = 560

/** How tall each post was when it was last on the page, so that empty space can stand in for it. */
export class Heights {
  private readonly measured: Map<string, number>

  constructor(known: [string, number][] = []) {
    this.measured = new Map(known)
  }

  of(id: string): number {
    return this.measured.get(id) ?? GUESSED_PX
  }

  note(id: string, height: number): void {
    this.measured.set(id, height)
  }

  entries(): [string, number][] {
    return [...this.measured]
  }

  /** The posts between two distances from the top of the list, or else the last one. */
  between(ids: string[], top: number, bottom: number): Sight | undefined {
    let newest: string | undefined
    let reached = 0
    for (const id of ids) {
      reached += this.of(id)
      if (reached > top) newest ??= id
      if (reached >= bottom) return [newest ?? id, id]
    }
    const last = ids.at(-1)
    return last ? [newest ?? last, last] : undefined
  }

  /** The room that absent posts take above each present one, and below the last. */
  gaps(ids: string[], present: string[]): { above: Map<string, number>; below: number } {
    const above = new Map<string, number>()
    let room = 0
    for (const id of ids) {
      if (id === present[above.size]) {
        above.set(id, room)
        room = 0
      } else room += this.of(id)
    }
    return { above, below: room }
  }
}
