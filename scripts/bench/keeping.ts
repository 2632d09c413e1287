// Sync and removal, against a bare remote on the same disk, so that no network hides our share of the time.
import { join } from 'node:path'
import { timeOf } from '../../schemas/ids.ts'
import type { Machine } from './machine.ts'
import { median, timed, type Figure } from './measure.ts'

const ROUNDS = 9

export function* measureSync(machine: Machine): Generator<Figure> {
  const [remote, store] = [join(machine.home, 'remote.git'), join(machine.data, 'store.git')]
  const git = (gitDir: string, ...args: string[]): string =>
    machine.run('git', ['--git-dir', gitDir, ...args], machine.env)
  git(remote, 'init', '--bare', '-q')
  git(remote, 'config', 'receive.autogc', 'false')
  const first = timed(() => machine.person(['sync', '--remote', remote, '--yes']))
  yield { what: 'First `sync`, sending everything', unit: 's', value: first / 1000 }
  const name = git(store, 'remote').trim()
  const plain = (): void => {
    git(store, 'fetch', '-q', '--no-auto-gc', name)
    git(store, 'push', '-q')
  }
  const [ours, stock]: [number[], number[]] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    machine.post(['show', machine.newPicture()])
    stock.push(timed(plain))
    machine.person(['sync'])
    machine.post(['show', machine.newPicture()])
    ours.push(timed(() => machine.agent(['sync'], /pushed/)))
  }
  yield {
    what: '`sync` of one post, over `git fetch` + `git push`',
    unit: '×',
    value: median(ours) / median(stock),
    budget: 2,
    ms: median(ours),
  }
}

/** Every commit after a removed post is rewritten, so the oldest is the worst case. */
export function* measureRemoval(machine: Machine, farBack: string | undefined): Generator<Figure> {
  const remove = (what: string, id: string): Figure => ({
    what: `\`remove\` of ${what}`,
    unit: 's',
    value: timed(() => machine.agent(['remove', id, '--yes'], /Removed 1 post/)) / 1000,
    budget: 10,
  })
  yield remove('the newest post', machine.post(['show', machine.newPicture()]).id)
  if (!farBack) return
  yield remove('a post half-way back', farBack)
  const until = new Date(2 * timeOf(farBack) - Date.now() + 86_400_000).toISOString()
  const [oldest] = JSON.parse(
    machine.person(['log', '--kind', 'post', '--until', until, '--reverse', '--json']),
  ) as { id: string }[]
  yield remove('the oldest post', oldest?.id ?? '')
}
