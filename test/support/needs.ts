import { spawnSync } from 'node:child_process'

export { onPath } from '../../lib/config/on-path.ts'

/** Options for a test that cannot run everywhere. `npm test` lists each skip, and fails on one under CI. */
export function needs(what, available) {
  return available ? {} : { skip: `needs ${what}` }
}

export function succeeds(program, ...args) {
  return spawnSync(program, args).status === 0
}
