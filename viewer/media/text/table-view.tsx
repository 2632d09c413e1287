import type { JSX } from 'solid-js'
import { words } from '../words.ts'
import './table-view.css'

const MOST_ROWS = 1000
const MOST_COLUMNS = 100
const MOST_CELLS = 10_000
const NUMBER = /^\s*(?:[-+−]?[$€£¥]?\d[\d.,]*(?:e[-+]?\d+)?%?)?\s*$/i

export interface ShownTable {
  header: string[]
  rows: string[][]
  columns: number
  /** Its size, or how much of it is left out. */
  summary: string
}

export function boundTable([header = [], ...body]: string[][], isWhole: boolean): ShownTable {
  const widest = body.reduce((most, { length }) => Math.max(most, length), header.length)
  const columns = Math.min(widest, MOST_COLUMNS)
  const rows = body.slice(0, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / columns)))
  const isAll = isWhole && rows.length === body.length && columns === widest
  return { header, rows, columns, summary: (isAll ? words.tableSize : words.tableCut)(rows.length, columns) }
}

export function TableView(props: { table: ShownTable }): JSX.Element {
  const { header, rows, columns } = props.table
  const numeric = Array.from({ length: columns }, (_, column) =>
    rows.every((row) => NUMBER.test(row[column] ?? '')),
  )
  return (
    <table class="table-view">
      <thead>
        <tr>
          <th scope="col" aria-label={words.row}>
            #
          </th>
          {numeric.map((isNumeric, column) => (
            <th scope="col" classList={{ numeric: isNumeric }}>
              {header[column]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr>
            <th scope="row">{index + 1}</th>
            {numeric.map((isNumeric, column) => (
              <td classList={{ numeric: isNumeric }}>
                <div>{row[column]}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
