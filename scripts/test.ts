// Usage: npm test [-- PART-OF-A-PATH…]. Installs what the tests drive, then runs them.
import { spawnSync } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join, resolve } from 'node:path'
import { run } from 'node:test'
import { ENDING_SIGNALS } from '../lib/config/processes.ts'
import { findHeadlessShell } from './chromium.ts'
import { processesFor, SLOW_AREAS } from './test-processes.ts'
import { reporter } from './test-reporter.ts'

const root = resolve(import.meta.dirname, '..')

/** For one process. Some of a browser's promises never give up by themselves. */
const HUNG_AFTER_MS = 30 * 60_000

function install(what: string, cwd: string, program: string, ...args: string[]): void {
  console.log(`Installing ${what}…`)
  const { status } = spawnSync(program, args, { cwd, stdio: 'inherit' })
  if (status !== 0) console.warn(`Could not install ${what}. The tests that need it will be skipped.`)
}

const clients = join(root, 'test/clients')
const changedAt = (name: string): number =>
  statSync(join(clients, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  install('the Claude Code and Codex clients', clients, 'npm', 'ci', '--include=dev', '--ignore-scripts')
}
if (!findHeadlessShell())
  install('Chromium', root, 'npx', 'playwright-core', 'install', '--no-shell', 'chromium')

// Node 20 finds no TypeScript tests by itself.
const wanted = process.argv.slice(2)
const folders = readdirSync(join(root, 'test'), { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
)
const files = [...new Set([...Object.keys(SLOW_AREAS), ...folders])]
  .flatMap((name) => readdirSync(join(root, 'test', name)).map((file) => `test/${name}/${file}`))
  .filter(
    (path) =>
      path.endsWith('.test.ts') && (wanted.length === 0 || wanted.some((part) => path.includes(part))),
  )
if (files.length === 0) throw new Error(`No test file matches ${wanted.join(' or ')}.`)

// So that an interrupted run, too, removes its files.
for (const signal of ENDING_SIGNALS) process.once(signal, () => process.exit(1))

// A test often waits, so there are more at once than there are cores.
run({
  files: processesFor(files.map((path) => join(root, path))),
  concurrency: Math.min(availableParallelism() + 2, 8),
  timeout: HUNG_AFTER_MS,
})
  .compose(reporter)
  .pipe(process.stdout)
