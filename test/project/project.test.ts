import assert from 'node:assert/strict'
import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { issueKeyOf } from '../../lib/project/issue-key.ts'
import { normaliseOrigin } from '../../lib/project/project-id.ts'
import { createWorld, Project } from '../support/world.ts'

const idOf = async (project) => (await project.json(['status'])).project

test('a branch names its issue only when it really does', () => {
  const keys = {
    'summ-239-cape': 'SUMM-239',
    'dev/GAME-12': 'GAME-12',
    'dev/game-12-thicker-cape': 'GAME-12',
    'fix-game-12': 'GAME-12',
    'cape_GAME-12_v2': 'GAME-12',
    '123-fix-login': '123',
    'fix/issue-45': '45',
  }
  for (const [branch, key] of Object.entries(keys)) assert.equal(issueKeyOf(branch), key, branch)
  const none = [
    'main',
    'upgrade-node-22',
    'utf-8-fix',
    'dependabot/npm/lodash-4.17.21',
    'lodash-4.17',
    'release-2',
    '2027-01-02-notes',
    'notes-2027-01-02',
  ]
  for (const branch of none) assert.equal(issueKeyOf(branch), undefined, branch)
})

test('every spelling of an origin is the same project, without its credentials', () => {
  const spellings = [
    'git@example.com:Team/web.git',
    'https://user:secret@example.com/team/web/',
    'ssh://git@example.com:22/team/web.git',
  ]
  for (const url of spellings) assert.equal(normaliseOrigin(url, '/'), 'example.com/team/web')
  assert.equal(normaliseOrigin('../web.git', '/srv/app'), normaliseOrigin('file:///srv/web/.git', '/'))
})

test('a project keeps its id in a worktree, a subfolder, a move and a new remote', async (t) => {
  const world = createWorld(t)
  const project = world.project('web')
  const id = await idOf(project)
  project.write('sub/a.png')
  assert.equal(await idOf(new Project(world, join(project.path, 'sub'))), id)
  assert.equal(await idOf(project.worktree('cape')), id)
  project.git('remote', 'add', 'origin', 'git@example.com:team/web.git')
  renameSync(project.path, join(world.home, 'moved'))
  assert.equal(await idOf(new Project(world, join(world.home, 'moved'))), id)
})

test('clones of one origin share an id; a shared name, path or root commit joins nothing', async (t) => {
  const world = createWorld(t)
  const origin = 'git@example.com:team/web.git'
  assert.equal(
    await idOf(world.project('a/web', { origin })),
    await idOf(world.project('b/site', { origin })),
  )
  const [one, two] = [world.project('c/web'), world.project('d/web')]
  const first = await idOf(one)
  assert.notEqual(first, await idOf(two))
  await one.show('secret')
  assert.deepEqual(await two.json(['list']), [])
  await world.project('app-secret').show('secret')
  assert.deepEqual(await world.project('app').json(['list']), [])
  rmSync(one.path, { recursive: true })
  assert.notEqual(await idOf(world.project('c/web')), first)
})

test('a lane is the branch, a linked worktree’s name, or the folder', async (t) => {
  const world = createWorld(t)
  const project = world.project('web', { branch: 'dev/game-12' })
  const facts = async (place) => {
    const { project: name, lane, branch, issue } = await place.show('x')
    return [name, lane, branch, issue]
  }
  assert.deepEqual(await facts(project), ['web', 'dev/game-12', 'dev/game-12', 'GAME-12'])
  assert.deepEqual(await facts(project.worktree('cape')), ['web', 'cape', 'cape', undefined])
  project.git('checkout', '-q', '--detach')
  assert.deepEqual(await facts(project), ['web', 'web', undefined, undefined])
  mkdirSync(join(world.home, '素材'))
  assert.deepEqual(await facts(new Project(world, join(world.home, '素材'))), [
    '素材',
    '素材',
    undefined,
    undefined,
  ])
})

test('a submodule has a lane for each worktree that holds it', async (t) => {
  const world = createWorld(t)
  const [project, engine] = [world.project(), world.project('engine')]
  const submodule = (within, ...args) =>
    within.git('-c', 'protocol.file.allow=always', 'submodule', '-q', ...args)
  submodule(project, 'add', engine.path, 'vendor/engine')
  project.git('commit', '-q', '-m', 'Add the engine')
  const side = project.worktree('side')
  submodule(side, 'update', '--init')
  const [first, second] = [project, side].map(({ path }) => new Project(world, join(path, 'vendor/engine')))
  first.git('checkout', '-q', '--detach')
  const [one, other] = [await first.show('One'), await second.show('Other')]
  assert.deepEqual([one.lane, other.lane, other.projectId], ['engine', 'side', one.projectId])
})
