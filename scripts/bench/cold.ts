// With something missing that a warm machine has: V8's compiled code, the watcher, or the browser's cache.
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser } from 'playwright-core'
import { installRoot } from '../../lib/config/paths.ts'
import { listFolder } from '../../lib/config/private-files.ts'
import type { Machine } from './machine.ts'
import { inStartUps, timed, type Figure } from './measure.ts'
import { pictureOf, Tab } from './tab.ts'

/** The loader keeps each command's code apart, and writes it again on exit. */
function forgetCompiledCode(purpose: string): void {
  const folder = join(installRoot, 'dist/program/compiled')
  for (const name of listFolder(folder))
    if (name.includes(`.${purpose}.`)) rmSync(join(folder, name), { force: true })
}

async function untilServing(machine: Machine): Promise<number> {
  machine.person(['stop'])
  const start = performance.now()
  const child = machine.startAgent(['serve'])
  const exited = once(child, 'exit')
  const [first] = await Promise.race([once(child.stdout ?? child, 'data'), exited])
  const time = performance.now() - start
  child.kill()
  await exited
  if (!String(first).startsWith('Serving')) throw new Error('`serve` did not start.')
  return time
}

export async function* measureColdCommands(machine: Machine): AsyncGenerator<Figure> {
  const show = (): number => {
    const picture = machine.newPicture()
    return timed(() => machine.agent(['show', picture], /Shown 1 file/))
  }
  const samples: Record<string, () => number | Promise<number>> = {
    '`show` with no compiled code': () => (forgetCompiledCode('show'), show()),
    'SessionStart with no compiled code': () => {
      forgetCompiledCode('sessionstart')
      return timed(() => machine.hook('SessionStart', /watchPaths/, { source: 'startup' }))
    },
    '`serve`, until it listens': () => untilServing(machine),
    '`show` with no watcher': () => (machine.person(['stop']), show()),
    '`stop`': () => (machine.signInLink(), timed(() => machine.person(['stop'], /Stopped/))),
  }
  for (const [what, sample] of Object.entries(samples)) yield inStartUps(machine, what, undefined, sample)
}

export async function* measureColdPage(machine: Machine, browser: Browser): AsyncGenerator<Figure> {
  const { id } = machine.post(['show', machine.newPicture()])
  yield inStartUps(
    machine,
    'Open the page, with a new watcher and a new browser profile',
    undefined,
    async () => {
      machine.person(['stop'])
      const tab = await Tab.start(browser)
      const time = await tab.open(machine.signInLink(), pictureOf(id))
      await tab.close()
      return time
    },
  )
}
