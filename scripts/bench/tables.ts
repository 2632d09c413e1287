// The figures as Markdown, one table under each heading.
import type { Figure } from './measure.ts'
import { HEADINGS, type Section } from './sections.ts'

export interface Measured {
  section: Section
  posts: number
  figure: Figure
}

const DECIMALS: Partial<Record<Figure['unit'], number>> = { N: 2, '×': 2, s: 1, KB: 1 }

export function cell(figure: Figure | undefined): string {
  if (!figure) return ''
  if (figure.hasFailed) return 'FAILED'
  const { value, unit, budget = Infinity, ms } = figure
  const amount = `${value.toFixed(DECIMALS[unit] ?? 0)} ${unit}`
  return `${amount}${ms === undefined ? '' : ` (${ms.toFixed(0)} ms)`}${value > budget ? ' OVER' : ''}`
}

function columnOf({ section, posts, figure }: Measured): string {
  if (section.heading === HEADINGS.once || section.heading === HEADINGS.untuned)
    return figure.column ?? 'Figure'
  return posts === 0 ? 'Empty store' : `${posts.toLocaleString('en')} posts`
}

function tableOf(measured: readonly Measured[]): string {
  const columns = [...new Set(measured.map(columnOf))]
  const rows = [...new Set(measured.map(({ figure }) => figure.what))].map((what) => {
    const own = measured.filter(({ figure }) => figure.what === what)
    const budgeted = own.find(({ figure }) => figure.budget !== undefined)?.figure
    return [
      what,
      budgeted ? `${budgeted.budget} ${budgeted.unit}` : '',
      ...columns.map((column) => cell(own.find((one) => columnOf(one) === column)?.figure)),
    ]
  })
  const head = ['What', 'Budget', ...columns]
  const widths = head.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  )
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n')
}

export function tablesOf(measured: readonly Measured[]): string {
  return Object.values(HEADINGS)
    .flatMap((heading) => {
      const own = measured.filter(({ section }) => section.heading === heading)
      return own.length > 0 ? `## ${heading}\n\n${tableOf(own)}` : []
    })
    .join('\n\n')
}
