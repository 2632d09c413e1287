// From a diff's rows to what is drawn: one column or two, folds, and blocks that are mounted together.
import type { Side } from '../pair.ts'
import type { Row } from './diff-rows.ts'

const CONTEXT_LINES = 3
const LEAST_FOLDED_LINES = 4
const BLOCK_ROWS = 40

export interface ShownRow extends Row {
  /** In one column, a changed row is drawn as two: one for each side. */
  only?: Side
}

/** A row, or unchanged rows that are folded away. */
export type Entry = ShownRow | ShownRow[]

export interface Layout {
  /** The rows that are not folded away, in order. */
  visible: ShownRow[]
  /** A row's block depends on its position alone, so unfolding moves no row to another. */
  blocks: Map<number, Entry[]>
  blockOf: Map<ShownRow, number>
}

export function hasLine({ lines, only }: ShownRow, side: Side, number: number): boolean {
  return lines[side]?.number === number && (only ?? side) === side
}

/** Each run of changes gives all that it removes, and then all that it adds. */
export function inOneColumn(rows: readonly Row[]): ShownRow[] {
  const shown: ShownRow[] = []
  let added: ShownRow[] = []
  for (const row of rows) {
    if (row.changed) {
      if (row.lines[0]) shown.push({ ...row, only: 0 })
      if (row.lines[1]) added.push({ ...row, only: 1 })
      continue
    }
    for (const one of added) shown.push(one)
    added = []
    shown.push(row)
  }
  return shown.concat(added)
}

export function layOut(rows: readonly ShownRow[], staysOpen: (row: ShownRow) => boolean): Layout {
  const layout: Layout = { visible: [], blocks: new Map(), blockOf: new Map() }
  const isNear = new Uint8Array(rows.length)
  rows.forEach((row, index) => {
    if (row.changed) isNear.fill(1, Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1)
    else if (staysOpen(row)) isNear[index] = 1
  })

  function place(entry: Entry, index: number): void {
    const block = Math.floor(index / BLOCK_ROWS)
    if (!layout.blocks.get(block)?.push(entry)) layout.blocks.set(block, [entry])
    if (Array.isArray(entry)) return
    layout.visible.push(entry)
    layout.blockOf.set(entry, block)
  }

  for (let index = 0; index < rows.length;) {
    const nextNear = isNear.indexOf(1, index)
    const run = rows.slice(index, nextNear < 0 ? undefined : Math.max(nextNear, index + 1))
    if (run.length >= LEAST_FOLDED_LINES) place(run, index)
    else for (const [offset, row] of run.entries()) place(row, index + offset)
    index += run.length
  }
  return layout
}
