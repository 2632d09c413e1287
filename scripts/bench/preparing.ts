// The store on which the sections run: a year of history, a live session, and a running watcher.
import { generateHistory } from './history.ts'
import { inSeconds, type Figure } from './measure.ts'
import type { Store } from './sections.ts'

export async function* prepare(store: Store): AsyncGenerator<Figure> {
  const { machine, posts } = store
  if (posts > 0) await generateHistory(machine, posts, store.end)
  yield inSeconds('`list` with no cache folder, which rebuilds the index', () => machine.person(['list']))
  if (machine.status().posts !== posts) throw new Error('The generated store lacks posts.')
  machine.hook('SessionStart', /watchPaths/, { source: 'startup' })
  machine.post(['show', machine.newPicture()])
}
