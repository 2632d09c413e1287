// Usage: npm run bench [-- POSTS…]. The method is in docs/performance.md.
import { cpus } from 'node:os'
import { launchChromium } from '../chromium.ts'
import { measureCommands, measureHooks, measureLargeVideo } from './commands.ts'
import { measureComparison } from './compare.ts'
import { generateHistory } from './history.ts'
import { Machine } from './machine.ts'
import { median, timed, type Figure } from './measure.ts'
import { measurePage } from './page.ts'

async function* measure(posts: number): AsyncGenerator<Figure> {
  const machine = new Machine()
  try {
    const farBack = posts > 0 ? await generateHistory(machine, posts) : undefined
    if (farBack) {
      yield {
        what: 'Rebuilding a deleted index',
        unit: 's',
        value: timed(() => machine.person(['list'])) / 1000,
      }
      if (machine.status().posts !== posts) throw new Error('The generated store lacks posts.')
    }
    yield* measureHooks(machine)
    yield* measureCommands(machine)
    const browser = await launchChromium()
    try {
      yield* measurePage(machine, browser, farBack)
      yield* measureComparison(machine, browser)
    } finally {
      await browser.close()
    }
    yield { what: 'Watcher, peak memory', unit: 'MB', value: machine.watcherMegabytes(), budget: 150 }
    yield measureLargeVideo(machine)
  } finally {
    machine.close()
  }
}

function cell(figure: Figure | undefined): string {
  if (!figure) return ''
  const { value, unit, budget = Infinity, ms } = figure
  const amount = `${value.toFixed(unit === 'N' ? 2 : unit === 's' ? 1 : 0)} ${unit}`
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
    if (ms !== undefined) startUps.push(ms / value)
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
