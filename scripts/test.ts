// Usage: npm test [-- PART-OF-A-PATH…]. Installs what the tests drive, then runs them.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { run } from 'node:test'
import { pathToFileURL } from 'node:url'
import { addTo } from '../lib/config/collections.ts'
import { findHeadlessShell } from './chromium.ts'
import { reporter } from './test-reporter.ts'

const root = resolve(import.meta.dirname, '..')

/** These folders have the longest files, and go first so that no core is left idle at the end. */
const SLOW_FIRST = ['install', 'client', 'browser', 'store', 'sync', 'reel']
const BROWSER_PROCESSES = 4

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
const files = [...new Set([...SLOW_FIRST, ...folders])]
  .flatMap((name) => readdirSync(join(root, 'test', name)).map((file) => `test/${name}/${file}`))
  .filter(
    (path) =>
      path.endsWith('.test.ts') && (wanted.length === 0 || wanted.some((part) => path.includes(part))),
  )
if (files.length === 0) throw new Error(`No test file matches ${wanted.join(' or ')}.`)

/** Starting Playwright and a browser costs as much as a few tests, so the browser's files share some processes. */
function sharingProcesses(paths: readonly string[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'dailies-test-groups-'))
  process.on('exit', () => rmSync(folder, { recursive: true }))
  const groups = new Map<string, string[]>()
  const entries = paths.map((path, position) => {
    if (!path.startsWith('test/browser/')) return join(root, path)
    const entry = join(folder, `browser-${position % BROWSER_PROCESSES}.mjs`)
    addTo(groups, entry, `import ${JSON.stringify(pathToFileURL(join(root, path)))}\n`)
    return entry
  })
  for (const [entry, imports] of groups) writeFileSync(entry, imports.join(''))
  return [...new Set(entries)]
}

// A test often waits, so there is one more at once than there are cores.
run({ files: sharingProcesses(files), concurrency: Math.min(availableParallelism() + 1, 8) })
  .compose(reporter)
  .pipe(process.stdout)
