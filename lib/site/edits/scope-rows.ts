import type { AddedRows } from '../added-rows.ts'
import type { Origin } from './catalog.ts'

export function countEdits(rows: AddedRows, origins: readonly Origin[]): void {
  for (const origin of origins) {
    const [first = '', latest = ''] = [origin.entries[0]?.id, origin.entries.at(-1)?.id]
    for (const node of rows.holding({ ...origin, headline: '', first, latest }))
      node.edits = (node.edits ?? 0) + origin.entries.length
  }
}
