// Usage: npm test [-- PART-OF-A-PATH…]. Installs what the tests drive, then runs them.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { run } from 'node:test'
import { pathToFileURL } from 'node:url'
import { addTo } from '../lib/config/collections.ts'
import { findHeadlessShell } from './chromium.ts'
import { reporter } from './test-reporter.ts'

const root = resolve(import.meta.dirname, '..')

/** How many processes each of these folders is spread over. They go first, so that no core is left idle at the end. */
const SLOW_AREAS: Record<string, number> = { browser: 4, client: 2, install: 1, sync: 1, store: 1, reel: 1 }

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

/** Such a file changes its own process, or runs something before or after all the tests in it. */
const NEEDS_OWN_PROCESS = /process\.env|useDataHome|support\/(?:agents|review-scope)\.ts|^(?:before|after)/m

/** Loading the tests' code, and a browser, costs as much as several tests, so files share processes. */
function sharingProcesses(paths: readonly string[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'dailies-test-groups-'))
  process.on('exit', () => rmSync(folder, { recursive: true }))
  const groups = new Map<string, string[]>()
  const entries = paths.map((path, position) => {
    const [file, [, area = '']] = [join(root, path), path.split('/')]
    if (NEEDS_OWN_PROCESS.test(readFileSync(file, 'utf8'))) return file
    const entry = join(folder, `${area}-${position % (SLOW_AREAS[area] ?? 1)}.mjs`)
    addTo(groups, entry, `import ${JSON.stringify(pathToFileURL(file))}\n`)
    return entry
  })
  for (const [entry, imports] of groups) writeFileSync(entry, imports.join(''))
  return [...new Set(entries)]
}

// A test often waits, so there are more at once than there are cores.
run({ files: sharingProcesses(files), concurrency: Math.min(availableParallelism() + 2, 8) })
  .compose(reporter)
  .pipe(process.stdout)
