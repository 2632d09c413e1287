import type { JSX } from 'solid-js'
import { spanLabel } from '../../annotate/picking/lines/spans.ts'
import { words } from '../words.ts'
import type { Row } from './read-table.ts'
import './table-view.css'

const MOST_ROWS = 1000
const MOST_COLUMNS = 100
const MOST_CELLS = 10_000
const NUMBER = /^(?:[-+−]?[$€£¥]?\d[\d.,]*(?:e[-+]?\d+)?%?)?$/i

export interface ShownTable {
  header: Row
  rows: Row[]
  columns: number
  /** Its size, or how much of it is left out. */
  summary: string
}

export function boundTable(
  [header = { cells: [], from: 1, to: 1 }, ...body]: Row[],
  isWhole: boolean,
): ShownTable {
  const widest = body.reduce((most, { cells }) => Math.max(most, cells.length), header.cells.length)
  const columns = Math.min(widest, MOST_COLUMNS)
  const rows = body.slice(0, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / columns)))
  const isAll = isWhole && rows.length === body.length && columns === widest
  return { header, rows, columns, summary: (isAll ? words.tableSize : words.tableCut)(rows.length, columns) }
}

export function TableView(props: { table: ShownTable }): JSX.Element {
  const { header, rows, columns } = props.table
  const numeric = Array.from({ length: columns }, (_, column) =>
    rows.every((row) => NUMBER.test(row.cells[column]?.trim() ?? '')),
  )
  return (
    <table class="table-view">
      <thead>
        <tr data-lines={spanLabel(header)}>
          <th scope="col" aria-label={words.row}>
            #
          </th>
          {numeric.map((isNumeric, column) => (
            <th scope="col" classList={{ numeric: isNumeric }}>
              {header.cells[column]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr data-lines={spanLabel(row)}>
            <th scope="row">{index + 1}</th>
            {numeric.map((isNumeric, column) => (
              <td classList={{ numeric: isNumeric }}>
                <div>{row.cells[column]}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
