// The stores that releases wrote: a git bundle of each, and what commands printed of it at the time.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ORIGIN } from '../support/machines.ts'
import { type Project, ROOT, type World } from '../support/world.ts'

export const STORES = join(ROOT, 'test/fixtures/stores')
export const bundleOf = (version: string): string => join(STORES, `${version}.bundle`)
export const factsPath = (version: string): string => join(STORES, `${version}.json`)

export interface Facts {
  /** The files of `state/` that decide how the store is read and written, by name. */
  state: Record<string, string>
  /** By command line. */
  readings: Record<string, unknown>
}

export const factsOf = (version: string): Facts => JSON.parse(readFileSync(factsPath(version), 'utf8'))

/** Puts the store on a machine that has no cache. Gives a clone of its project. */
export function restore(world: World, version: string, state: Facts['state']): Project {
  const store = join(world.data, 'store.git')
  execFileSync('git', ['clone', '-q', '--mirror', bundleOf(version), store], {
    env: world.env,
    stdio: 'pipe',
  })
  world.storeGit('remote', 'remove', 'origin')
  const project = world.project('game', { origin: ORIGIN })
  for (const [name, text] of Object.entries(state)) project.write(join(world.data, 'state', name), text)
  return project
}

/** What a command line prints as JSON, without the folder that differs between runs. */
export async function reading(project: Project, line: string): Promise<unknown> {
  const printed = await project.ok(line.split(' '), { env: { TZ: 'UTC' } })
  return JSON.parse(printed.replaceAll(project.world.folder, ''))
}
