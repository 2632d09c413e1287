// Usage: npm run bench [-- POSTS… SECTION…]. The method is in docs/performance.md.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Machine } from './machine.ts'
import { median, type Figure } from './measure.ts'
import type { Job } from './one-section.ts'
import { isDueAt, PREPARING, SECTIONS, type Section } from './sections.ts'
import { cell, tablesOf, type Measured } from './tables.ts'

const DEFAULT_SIZES = [0, 10_000, 100_000]

const words = process.argv.slice(2)
const givenSizes = words.filter((word) => /^\d+$/.test(word)).map(Number)
const sizes = givenSizes.length > 0 ? givenSizes : DEFAULT_SIZES
const names = words.filter((word) => !/^\d+$/.test(word))
const unknown = names.find((name) => !SECTIONS.some((section) => section.name === name))
if (unknown) {
  console.error(
    `There is no section "${unknown}". There are: ${SECTIONS.map(({ name }) => name).join(', ')}.`,
  )
  process.exit(1)
}

const measured: Measured[] = []
const failures: string[] = []
let isInterrupted = false
// Ctrl-C ends the section's process. This one stays to clear the store away.
process.on('SIGINT', () => (isInterrupted = true))

/** A large parent takes milliseconds longer to start any program, so each section has a process of its own. */
async function runSection(section: Section, job: Omit<Job, 'name'>): Promise<boolean> {
  const [script, start] = [join(import.meta.dirname, 'one-section.ts'), performance.now()]
  const child = spawn(
    process.execPath,
    [...process.execArgv, script, JSON.stringify({ ...job, name: section.name })],
    { stdio: ['ignore', 'pipe', 'inherit'] },
  )
  const closed = once(child, 'close')
  for await (const line of createInterface(child.stdout)) {
    const figure = JSON.parse(line) as Figure
    console.error(`    ${[figure.what, figure.column].filter(Boolean).join(', ')}: ${cell(figure)}`)
    measured.push({ section, posts: job.posts, figure })
  }
  const succeeded = (await closed)[0] === 0
  if (!succeeded) failures.push(`${section.name} at ${job.posts} posts`)
  const seconds = ((performance.now() - start) / 1000).toFixed(0)
  console.error(`  ${section.name} ${succeeded ? 'took' : 'FAILED after'} ${seconds} s`)
  return succeeded
}

async function measureAt(posts: number): Promise<void> {
  const due = SECTIONS.filter(
    (section) => (names.length === 0 || names.includes(section.name)) && isDueAt(section, posts, sizes),
  )
  if (due.length === 0 || isInterrupted) return
  console.error(`Measuring at ${posts} posts…`)
  const machine = new Machine()
  const isBetween = posts > Math.min(...sizes) && posts < Math.max(...sizes)
  const job = { home: machine.home, posts, end: Date.now() - 60_000, isBetween }
  try {
    if (due.some(({ isApart }) => !isApart) && !(await runSection(PREPARING, job))) return
    for (const section of due) if (!isInterrupted) await runSection(section, job)
  } finally {
    machine.close()
  }
}

for (const posts of sizes) await measureAt(posts)

const startUps = measured.flatMap(({ figure: { ms, unit, value } }) => (ms && unit === 'N' ? ms / value : []))
const startUp = startUps.length > 0 ? `N = ${median(startUps).toFixed(0)} ms. ` : ''
const minutes = (process.uptime() / 60).toFixed(1)
console.log(
  `\n${startUp}Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}. The run took ${minutes} minutes.\n`,
)
console.log(tablesOf(measured))
if (failures.length > 0) console.error(`\nThese sections failed: ${failures.join(', ')}.`)
if (failures.length > 0 || isInterrupted) process.exitCode = 1
