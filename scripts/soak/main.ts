// Usage: npm run soak [-- MINUTES]. Twenty agents and eight tabs use one store, while its watcher is killed now and then.
import { appendFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { readText } from '../../lib/config/private-files.ts'
import { poll } from '../../lib/config/processes.ts'
import { Machine } from '../bench/machine.ts'
import { launchChromium } from '../chromium.ts'
import { Agent } from './agent.ts'
import { Tab } from './tab.ts'
import { notOnce, REMARK, TABS, Tally } from './tally.ts'

const [AGENTS, PROJECTS, PROFILES] = [20, 4, 2]
const PAUSE_MS = { agent: 7000, tab: 6000, kill: 15_000 }
/** The part of the run in which one watcher lives on, and memory is measured. */
const CALM = { from: 0.3, to: 0.85, samples: 6 }
/** From the middle of that part to its end. A process is still warming up before. */
const MOST_GROWTH = 1.2

const durationMs = Number(process.argv[2] ?? 10) * 60_000
if (!(durationMs > 0)) throw new Error('Give the length in minutes, as in: npm run soak -- 1')

const machine = new Machine()
const tally = new Tally()
const storeGit = (...args: string[]): string =>
  machine.run('git', ['--git-dir', join(machine.data, 'store.git'), ...args], machine.env)
const link = (): string =>
  (JSON.parse(machine.person(['open', '--no-open', '--json'])) as { url: string }).url
let started = 0
let kills = 0
let isCalm = false
const progress = (): number => (performance.now() - started) / durationMs

async function repeat(meanPauseMs: number, step: () => Promise<void> | void): Promise<void> {
  for (await sleep(Math.random() * meanPauseMs); progress() < 1;) {
    await step()
    await sleep((0.5 + Math.random()) * meanPauseMs)
  }
}

/** The agents' next post or prompt starts another. */
function killWatcher(): void {
  const pid = !isCalm && machine.status().pid
  if (pid) process.kill(pid, kills++ % 2 === 0 ? 'SIGKILL' : 'SIGTERM')
}

function checkFlat(what: string, megabytes: readonly number[]): void {
  console.log(`${what}, in MB: ${megabytes.map((one) => one.toFixed(1)).join(' ')}`)
  const [middle = NaN, end = NaN] = [megabytes[CALM.samples / 2 - 1], megabytes.at(-1)]
  if (!(end <= middle * MOST_GROWTH)) tally.faults.push(`${what} grew`)
}

async function followMemory(tabs: readonly Tab[]): Promise<void> {
  const reach = (part: number): Promise<void> => sleep(Math.max(0, part - progress()) * durationMs)
  await reach(CALM.from)
  isCalm = true
  link()
  const { pid } = machine.status()
  const [ofWatcher, ofTabs]: [number[], number[]] = [[], []]
  for (let sample = 1; sample <= CALM.samples; sample++) {
    await reach(CALM.from + ((CALM.to - CALM.from) * sample) / CALM.samples)
    ofWatcher.push(Number(machine.run('ps', ['-o', 'rss=', '-p', String(pid)], machine.env)) / 1024)
    const heaps = await Promise.all(tabs.map((tab) => tab.megabytes()))
    ofTabs.push(heaps.reduce((sum, one) => sum + one) / TABS)
  }
  isCalm = false
  checkFlat('The watcher', ofWatcher)
  checkFlat('A tab’s heap', ofTabs)
}

function createAgents(): Agent[] {
  return Array.from({ length: AGENTS }, (_, number) => {
    const folder = join(machine.home, `project-${number % PROJECTS}`)
    mkdirSync(folder, { recursive: true })
    machine.run('git', ['init', '-q', folder], machine.env)
    appendFileSync(join(folder, '.git/info/exclude'), '*.png\n')
    return new Agent(`agent-${number}`, folder, machine.agentEnv, tally)
  })
}

async function checkNothingIsLost(agents: readonly Agent[], tabs: readonly Tab[]): Promise<void> {
  link()
  const found = (refs: string, format: string, pattern: RegExp): string[] =>
    storeGit('log', `--glob=refs/${refs}`, `--format=${format}`).match(pattern) ?? []
  const unstored = (): string[] => notOnce(tally.remarks, found('dailies', '%s', REMARK), 'stored')
  await poll(() => unstored().length === 0, 60_000)
  await Promise.all(agents.map((agent) => agent.finish()))
  for (const [number, tab] of tabs.entries())
    for (const id of await tab.missing(tally.posts)) tally.faults.push(`${id} never reached tab ${number}`)
  tally.faults.push(
    ...notOnce(tally.posts, found('dailies', '%(trailers:key=Record)', /\bp_\w+/g), 'stored'),
    ...notOnce(tally.edits, found('sessions', '%s', /agent-\d+-\d+\.txt/g), 'recorded'),
    ...unstored(),
    ...notOnce(tally.remarks, tally.heard, 'delivered'),
  )
  if (tally.remarks.length === 0 || kills === 0) tally.faults.push('The run was too short to show anything')
  storeGit('fsck', '--strict')
  const logged = readText(join(machine.data, 'state/dailies.log'))
  if (logged) tally.faults.push(`The log is not empty:\n${logged}`)
}

const browser = await launchChromium()
try {
  const agents = createAgents()
  await Promise.all(agents.map((agent) => agent.hook('SessionStart', { source: 'startup' })))
  const url = link()
  const tabs: Tab[] = []
  while (tabs.length < TABS) {
    // Tabs of one profile share an outbox, so each of them sends it again after a break.
    const profile = await browser.newContext({ viewport: { width: 800, height: 600 }, locale: 'en-US' })
    for (let count = 0; count < TABS / PROFILES; count++)
      tabs.push(await Tab.open(tabs.length, profile, url, tally))
  }
  started = performance.now()
  await Promise.all([
    ...agents.map((agent) => repeat(PAUSE_MS.agent, () => agent.step())),
    ...tabs.map((tab) => repeat(PAUSE_MS.tab, () => tab.step())),
    repeat(PAUSE_MS.kill, killWatcher),
    followMemory(tabs),
  ])
  await checkNothingIsLost(agents, tabs)
} finally {
  await browser.close()
  machine.close()
}

const { posts, edits, remarks, faults } = tally
console.log(
  `${posts.length} posts, ${edits.length} edits, ${remarks.length} notes and answers, ${kills} kills.`,
)
console.log(faults.join('\n') || 'Nothing was lost, repeated or misdelivered.')
process.exitCode = faults.length > 0 ? 1 : 0
