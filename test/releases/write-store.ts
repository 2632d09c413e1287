// Usage: npx tsx test/releases/write-store.ts. Adds a store written by the built program to test/fixtures/stores.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { basename, join } from 'node:path'
import { everythingIn } from '../support/kept.ts'
import { connected, syncAll } from '../support/machines.ts'
import { createWorld, ROOT, type World } from '../support/world.ts'
import * as history from './history.ts'
import { bundleOf, reading, factsPath, restore, STORES } from './stores.ts'

/** Whatever the date on which they are read again. */
const EVER = '--since 2020-01-01 --until 2050-01-01'
const COMMANDS = [
  'list --all --limit 100',
  'feedback --all --since 2020-01-01',
  `devlog list --all ${EVER}`,
  'issue GAME-12',
  'changes --all -p',
  'sessions --all',
  `sessions export ${history.SESSION}`,
  `verify --all ${EVER}`,
  'review runs',
]

/** A review's trajectory names the folder that it ran in. The stand-in is as long, since records give sizes. */
function hideFolder({ data, env, folder }: World): void {
  const git = (input: string, ...args: string[]): string =>
    execFileSync('git', ['--git-dir', join(data, 'store.git'), ...args], {
      env,
      input,
      encoding: 'latin1',
      maxBuffer: 2 ** 28,
    })
  const commits = git('', 'fast-export', '--all').replaceAll(folder, '/projects'.padEnd(folder.length, '_'))
  git(commits, 'fast-import', '--quiet', '--force')
}

const closers: (() => Promise<void>)[] = []
const scope = { after: (close: () => Promise<void>) => closers.push(close) }
try {
  const { machines } = await connected(scope, {}, {})
  const [ours, theirs] = machines
  const version = (await ours.ok(['--version'])).trim()
  assert.ok(
    !existsSync(factsPath(version)),
    `${version} has a store already. Unless it is released, delete its two files.`,
  )

  await history.pruneAndRemove(ours)
  await history.askAndAnswer(ours)
  await history.pointAtFiles(ours)
  await history.keepDevlog(ours)
  await history.editAndClaim(ours)
  await history.review(ours)
  await history.importAndJoin(ours)
  await theirs.show('From another machine')
  await syncAll(theirs, ours)
  await ours.ok(['stop'])

  hideFolder(ours.world)
  mkdirSync(STORES, { recursive: true })
  ours.world.storeGit('bundle', 'create', '-q', bundleOf(version), '--all')

  const stateFile = (name: string): string[] => [
    name,
    readFileSync(join(ours.world.data, 'state', name), 'utf8'),
  ]
  const state = Object.fromEntries(['writer', 'aliases.json'].map(stateFile))
  const restored = restore(createWorld(scope), version, state)
  const everything = everythingIn(restored.world)
  for (const local of [basename(ours.world.folder), ROOT, `"${hostname()}"`])
    assert.ok(!everything.includes(local), `The store holds ${local}.`)
  const readings: Record<string, unknown> = {}
  for (const line of COMMANDS.map((command) => `${command} --json`))
    readings[line] = await reading(restored, line)
  writeFileSync(factsPath(version), `${JSON.stringify({ state, readings }, null, 1)}\n`)
  console.log(`Wrote ${bundleOf(version)} and ${factsPath(version)}. Read the second before you commit.`)
} finally {
  for (const close of closers) await close()
}
