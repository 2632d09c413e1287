// Asking git which objects are in use. That reads every tree of every commit, so two processes share it.
import { closeSync, readSync } from 'node:fs'
import { cachePath } from '../config/paths.ts'
import { openUnnamed } from '../config/private-files.ts'
import { runGit } from './git.ts'

/** A small cache of trees stays in the processor's own, and is the quicker for it. */
const WALK = ['-c', 'core.deltaBaseCacheLimit=16m', 'rev-list', '--objects', '--no-object-names']
const LINE_BYTES = 41
const LINES_AT_ONCE = 10_000

/** Gives ids, 20 bytes each, many at a time. */
type Walk = () => AsyncGenerator<Buffer>

/** What one commit reaches. It must be one that stays. */
export interface HeadStart {
  commit: string
  walk: Walk
}

function startWalk(...range: string[]): Walk {
  const { writing, reading } = openUnnamed(cachePath())
  const running = runGit([...WALK, ...range], { into: writing })
  // Reading it reports a failure.
  running.catch(() => {})
  closeSync(writing)
  return async function* () {
    try {
      await running
      const lines = Buffer.allocUnsafe(LINE_BYTES * LINES_AT_ONCE)
      for (let count; (count = readSync(reading, lines)) > 0;) {
        if (count % LINE_BYTES !== 0) throw new Error('git rev-list printed something other than ids.')
        yield Buffer.from(lines.toString('latin1', 0, count).replaceAll('\n', ''), 'hex')
      }
    } finally {
      closeSync(reading)
    }
  }
}

export function headStartFrom(commit: string): HeadStart {
  return { commit, walk: startWalk(commit) }
}

/** The id of each object that a ref reaches now, some more than once. */
export async function* reachableIds(headStarts: readonly HeadStart[]): AsyncGenerator<Buffer> {
  const rest = startWalk('--all', ...headStarts.map(({ commit }) => `^${commit}`))
  for (const { walk } of headStarts) yield* walk()
  yield* rest()
}
