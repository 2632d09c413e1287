import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { complete } from '../../lib/cli/complete.ts'
import { needs, onPath } from '../support/needs.ts'
import { BIN, createWorld, until } from '../support/world.ts'

test('commands, flags, values and operands are completed from the specs', async () => {
  for (const [line, expected] of [
    ['re', 'words reply remove review reel'],
    ['devlog s', 'words sweep show summary'],
    ['help devlog re', 'words retract'],
    ['review r', 'words runs'],
    ['review sr', 'folders'],
    ['review runs --outcome m', 'words mixed'],
    ['review --fix-b', 'words --fix-backend'],
    ['review -b ', 'words claude codex'],
    ['review --start-at f', 'words fix'],
    ['log --color=n', 'words --color=never'],
    ['log -- -', 'files'],
    ['show --title ', 'words'],
    ['show --title --json ', 'files'],
    ['ask ', 'words'],
    ['ask Which? ', 'files'],
    ['get x --out=a', 'files'],
    ['devlog edit x --before a.png ', 'files'],
    ['export site ', 'words'],
    ['sessions ', 'words export'],
    ['completion ', 'words bash zsh fish'],
    ['backgr', 'words'],
    ['constructor ', 'words'],
  ]) {
    const offered = (await complete(line.split(' '))).map((one) => one.split('\t')[0])
    assert.equal(offered.join(' '), expected, line)
  }
})

test('Tab offers the newest ids, and rebuilds no index', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  await project.show('Cape')
  const { id } = await project.show('Hood')
  await project.ok(['stop'])
  const offered = () => project.ok(['complete', '--', 'wait', ''])
  assert.ok((await offered()).startsWith(`words\n${id}\tHood\n`))
  world.forget('cache')
  assert.equal(await offered(), 'words\n')
})

const SHELLS = {
  bash: ['bash --norc', 'eval "$(dailies completion bash)"'],
  zsh: ['zsh -f', 'autoload -Uz compinit; compinit -u -D; eval "$(dailies completion zsh)"'],
  fish: ['fish --no-config', 'dailies completion fish | source'],
}

for (const [shell, [start, load]] of Object.entries(SHELLS))
  test(
    `Tab completes in ${shell}, and a stored name stays one word`,
    needs(`${shell} and tmux`, onPath(shell) && onPath('tmux')),
    async (t) => {
      const world = createWorld(t)
      const project = world.project()
      const lane = 'a: b $(c) \\d'
      const { post } = await project.json(['show', project.write('my cape.png'), '--lane', lane])
      world.stub(
        'dailies',
        `case $1 in complet*) exec '${BIN}' "$@" ;; esac; printf 'Ran'; printf ' <%s>' "$@"; echo`,
      )
      const tmux = (...args) =>
        execFileSync('tmux', ['-S', join(world.folder, 'tmux'), '-f', '/dev/null', ...args], {
          env: world.env,
          cwd: project.path,
          encoding: 'utf8',
        })
      tmux('new-session', '-d', '-x', '200', '-y', '50', start)
      world.cleanups.push(() => tmux('kill-server'))
      const shows = (text) =>
        until(() => tmux('capture-pane', '-p').includes(text), `${shell} to show ${text}`)
      tmux('send-keys', `${load}; dailies loaded`, 'Enter')
      await shows('Ran <loaded>')
      tmux(
        'send-keys',
        '--',
        'dailies lo',
        'Tab',
        'p_',
        'Tab',
        '--lan',
        'Tab',
        'a',
        'Tab',
        '--color=n',
        'Tab',
        '-- my',
        'Tab',
        'Enter',
      )
      await shows(`Ran <log> <${post.id}> <--lane> <${lane}> <--color=never> <--> <my cape.png>`)
    },
  )
