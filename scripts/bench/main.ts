// Usage: npm run bench [-- POSTS…]. The method is in docs/performance.md.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { median, type Figure } from './measure.ts'

async function* measure(posts: number): AsyncGenerator<Figure> {
  const script = join(import.meta.dirname, 'one-store.ts')
  const child = spawn(process.execPath, [...process.execArgv, script, String(posts)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(child, 'close')
  for await (const line of createInterface(child.stdout)) yield JSON.parse(line) as Figure
  if ((await closed)[0] !== 0) throw new Error(`Measuring at ${posts} posts failed.`)
}

function cell(figure: Figure | undefined): string {
  if (!figure) return ''
  const { value, unit, budget = Infinity, ms } = figure
  const amount = `${value.toFixed(unit === 'N' || unit === '×' ? 2 : unit === 's' || unit === 'KB' ? 1 : 0)} ${unit}`
  return `${amount}${ms === undefined ? '' : ` (${ms.toFixed(0)} ms)`}${value > budget ? ' OVER' : ''}`
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [0, 100_000]
const rows = new Map<string, { budget: string; figures: Map<number, Figure> }>()
const startUps: number[] = []
for (const posts of sizes) {
  console.error(`Measuring at ${posts} posts…`)
  for await (const figure of measure(posts)) {
    const { what, unit, budget, ms, value } = figure
    console.error(`  ${what}: ${cell(figure)}`)
    const row = rows.get(what) ?? {
      budget: budget === undefined ? '' : `${budget} ${unit}`,
      figures: new Map(),
    }
    rows.set(what, { ...row, figures: row.figures.set(posts, figure) })
    if (ms !== undefined && unit === 'N') startUps.push(ms / value)
  }
}

const table = [
  [
    'What',
    'Budget',
    ...sizes.map((posts) => (posts === 0 ? 'Empty store' : `${posts.toLocaleString('en')} posts`)),
  ],
  ['---', '---', ...sizes.map(() => '---')],
  ...Array.from(rows, ([what, { budget, figures }]) => [
    what,
    budget,
    ...sizes.map((posts) => cell(figures.get(posts))),
  ]),
]
const padded = (row: string[]): string[] =>
  row.map((text, column) => text.padEnd(Math.max(...table.map((other) => other[column]?.length ?? 0))))
console.log(
  `\nN = ${median(startUps).toFixed(0)} ms. Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}.\n`,
)
for (const row of table) console.log(`| ${padded(row).join(' | ')} |`)
