import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Project, png } from '../support/world.ts'
import { commit, createTeam, SESSION, sh } from './team.ts'

test('amended, moved and renewed work is told once, under its own branch', async (t) => {
  const { project, entry, refusal } = createTeam(t)
  sh(project, commit('mine.txt', 'Fix'))
  await project.hook('SessionStart', 'agent')
  const work = (script) => project.shell('agent', `set -e; ${script}`)
  const stop = async () => (await project.hook('Stop', 'agent')).told

  await work(commit('a.txt', 'Fix the cape'))
  assert.deepEqual(await entry([], SESSION), [undefined, 'Fix the cape'])
  await work('echo Other > a.txt; git commit -qa --amend -m Reworded; git commit -q --amend -m Again')
  assert.equal(await stop(), '')
  assert.match(await refusal([], SESSION), /not in an entry already/)

  await work(
    `${commit('b.txt', 'Misplaced')}; git branch game-4; git reset -q --hard HEAD~; git checkout -q game-4; ${commit('b.txt', 'More')}`,
  )
  await work('git checkout -q main; git merge -q game-4')
  assert.match(await stop(), /^Dailies: 2 commits from game-4 /)
  sh(project, 'git checkout -qb next')
  assert.match(await refusal([], SESSION), /No work from next .* add --branch game-4\./)
  sh(project, 'git checkout -q main')
  assert.deepEqual(await entry([], SESSION), ['GAME-4', 'Misplaced', 'More'])

  const land = (subject) => `${commit('c.txt', subject)}; git checkout -q main; git merge -q fix`
  for (const [script, count] of [
    [`git checkout -qb fix; ${land('Skipped')}; git branch -qd fix`, '1 commit'],
    [`git checkout -qb fix; ${land('Skipped too')}`, '1 commit'],
    [`git branch -qd fix; git checkout -qb fix; ${land('Begun')}`, '1 commit'],
    [`git checkout -q fix; ${land('Continued')}; git branch -qd fix`, '2 commits'],
  ]) {
    await work(script)
    assert.match(await stop(), new RegExp(`^Dailies: ${count} from fix .*\n.*\nIf`), script)
  }
  assert.deepEqual(await entry(['--branch', 'fix'], SESSION), [undefined, 'Begun', 'Continued'])
})

test('a repository without commits or reflogs says so, and a post’s leading files are proposed', async (t) => {
  const { world } = createTeam(t)
  sh(new Project(world, world.home), 'git init -q -b main new')
  const project = new Project(world, `${world.home}/new`)
  const refusal = async () => (await project.run(['devlog', 'add', '-t', 'T'])).stderr
  assert.match(await refusal(), /no commits yet/)
  project.git('config', 'core.logAllRefUpdates', 'false')
  project.git('commit', '-q', '--allow-empty', '-m', 'Start')
  assert.match(await refusal(), /core\.logAllRefUpdates is off.*--commits A\.\.B/)

  const names = ['hero.png', 'side.png', 'back.png', 'feet.png']
  for (const width of [10, 20])
    await project.ok(['show', ...names.map((name) => project.write(name, png(width)))])
  const said = await project.ok(['devlog', 'add', '-t', 'T', '--commits', 'HEAD'])
  assert.match(said, /After: hero.png, side.png, back.png\n/)
})
