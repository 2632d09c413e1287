// Several throwaway machines with one project, and a remote between them.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld } from './world.ts'

export const ORIGIN = 'https://example.com/studio/game.git'

export class BareRemote {
  world
  path

  constructor(world, name = 'remote.git') {
    this.world = world
    this.path = join(world.folder, name)
    this.git('init', '-q', '--bare')
    this.git('config', 'core.compression', '0')
    this.git('config', 'core.bigFileThreshold', '1m')
  }

  git(...args) {
    const options = { env: this.world.env, encoding: 'latin1', stdio: 'pipe', maxBuffer: 2 ** 29 }
    return execFileSync('git', ['--git-dir', this.path, ...args], options)
  }

  refs() {
    return this.git('for-each-ref', '--format=%(refname)').split('\n').filter(Boolean)
  }

  /** Once it has collected its garbage, as a host does in its own time. */
  holds(marker) {
    this.git('gc', '-q', '--prune=now')
    return this.git('cat-file', '--batch-all-objects', '--batch').includes(marker)
  }
}

/** A clone of the project on a machine of its own, which syncs only when told to. */
export function machine(t, name, env = {}) {
  const world = createWorld(t, { DAILIES_MACHINE: name, DAILIES_SYNC_INTERVAL: 'off', ...env })
  return world.project('game', { origin: ORIGIN })
}

/** `envs` has each machine's variables. */
export async function connected(t, ...envs) {
  const machines = envs.map((env, index) => machine(t, `machine-${index + 1}`, env))
  const remote = new BareRemote(machines[0].world)
  for (const one of machines) await one.ok(['sync', '--remote', remote.path, '--yes'])
  // The remote's folder goes with the first machine, so the others must be quiet by then.
  machines[0].world.cleanups.push(async () => {
    for (const one of machines) await one.run(['stop'])
  })
  return { remote, machines }
}

export async function syncAll(...machines) {
  for (const one of machines) await one.ok(['sync'])
}

export const postsOn = (project) => project.json(['list', '--all', '--limit', '1000'])
export const titlesOn = async (project) => (await postsOn(project)).map(({ title }) => title).toSorted()

export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
}

/** The files under DAILIES_HOME that hold the marker, in their name or their bytes, and whether any object does. */
export function tracesOf(world, marker) {
  const holds = (path) =>
    path.includes(marker) ||
    (existsSync(path) && readFileSync(path).toString('latin1').toLowerCase().includes(marker.toLowerCase()))
  const objects = world.storeGit('cat-file', '--batch-all-objects', '--batch').includes(marker)
    ? ['an object']
    : []
  return [...objects, ...filesUnder(world.data).filter(holds)]
}

export function assertWhole(world) {
  assert.doesNotMatch(world.storeGit('fsck', '--strict', '--full', '--no-dangling'), /\S/)
}
