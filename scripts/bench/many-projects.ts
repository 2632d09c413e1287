// A store of 200 projects, used from one of them.
import { join } from 'node:path'
import type { Browser } from 'playwright-core'
import { useDataHome } from '../../lib/config/paths.ts'
import { ensureStore } from '../../lib/store/repository.ts'
import { timeOfPost, writeHistory } from './history.ts'
import { onNewMachine, type Machine } from './machine.ts'
import { atTwoSizes, inSeconds, inStartUps, timed, type Figure } from './measure.ts'
import { pictureOf, Tab } from './tab.ts'

const POSTS_EACH = 10

async function* measureAmong(projects: number, machine: Machine, browser: Browser): AsyncGenerator<Figure> {
  const at = '200 projects:'
  const row = (what: string, sample: () => number | Promise<number>): Promise<Figure> =>
    inStartUps(machine, `${at} ${what}`, undefined, sample)
  const command = (line: string, expected: RegExp): Promise<Figure> =>
    row(`\`${line}\``, () => timed(() => machine.agent(line.split(' '), expected)))
  const [posts, end] = [(projects - 1) * POSTS_EACH, Date.now() - 60_000]
  useDataHome(machine.data)
  ensureStore()
  await writeHistory(
    (number) => `game-${String(number % (projects - 1)).padStart(10, '0')}`,
    posts,
    (number) => timeOfPost(number, posts, end),
  )
  yield inSeconds(`${at} \`list --all\` with no cache folder`, () => machine.agent(['list', '--all'], /^p_/))

  yield row('SessionStart', () =>
    timed(() => machine.hook('SessionStart', /watchPaths/, { source: 'startup' })),
  )
  let id = ''
  const show = (): number => {
    const picture = machine.newPicture()
    return timed(() => ({ id } = machine.post(['show', picture])))
  }
  yield row('`show`', show)
  yield row('a prompt, handing over a note', () => {
    machine.person(['comment', id, 'Too dark'])
    return timed(() => machine.hook('UserPromptSubmit', /Too dark/))
  })
  yield command('list', /a\.png/)
  yield command('context', /a\.png/)
  yield command('log -n 20', /a\.png/)
  yield command('list --all', /a\.png/)
  yield command('status', /^Dailies/)

  const tab = await Tab.signedIn(machine, browser)
  yield row('open the page → first post painted', () => tab.open('/', pictureOf(id)))
  yield row('open the page → the sidebar too', () =>
    tab.open('/', `body:has(.scope-link[href*="game-"]) ${pictureOf(id)}`),
  )
  await tab.close()

  const remote = join(machine.home, 'remote.git')
  machine.run('git', ['init', '--bare', '-q', remote], machine.env)
  yield inSeconds(`${at} first \`sync\``, () =>
    machine.person(['sync', '--all', '--remote', remote, '--yes']),
  )
  yield row('`sync` of one post', () => (show(), timed(() => machine.agent(['sync'], /pushed/))))
}

export function measureManyProjects(browser: Browser): AsyncGenerator<Figure> {
  return atTwoSizes(200, (projects) => onNewMachine((machine) => measureAmong(projects, machine, browser)))
}
