// Each way of installing, outside the checkout.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { copyBuild, lendPackageCache, publishSources } from '../support/sources.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld, ROOT, until } from '../support/world.ts'

async function ok(world, cwd, program, ...args) {
  const { status, stdout, stderr } = await world.start(program, args, { cwd }).done
  assert.equal(status, 0, stderr)
  return stdout
}

async function assertLoopRuns(world, prefix) {
  const project = world.project()
  const root = join(prefix, 'lib/node_modules/dailies')
  assert.ok(!existsSync(join(root, 'lib')), 'the package ships built')
  assert.ok(!existsSync(join(root, 'dist/program/compiled')), 'it ships no machine’s compiled code')
  const dailies = (...args) =>
    world.start(join(prefix, 'bin/dailies'), args, {
      cwd: project.path,
      env: { CLAUDE_CODE_SESSION_ID: 'a' },
    }).done
  assert.match((await project.hook('SessionStart', 'a', {}, { root })).told, /dailies show/)
  assert.match((await dailies('guide')).stdout, /^# Dailies/)
  project.write('a.png')
  project.write('sheet.yaml', 'questions: [{text: Which, options: [{files: [a.png]}, Neither]}]')
  const { post, url } = JSON.parse((await dailies('ask', '--file', 'sheet.yaml', '--json')).stdout)
  const script = /src="\.\/([^"]+)"/.exec(await (await fetch(url)).text())[1]
  assert.equal((await fetch(new URL(script, url))).status, 200)

  const tab = await connectTab(world, url)
  const on = { projectId: post.projectId, post: post.id }
  await tab.send({ ...on, type: 'answer', key: 'the-answer', question: 'q1', choices: ['o2'], text: '' })
  assert.match((await dailies('wait', post.id)).stdout, /Answer: B \(Neither\)/)
  await tab.send({ ...on, type: 'comment', key: 'the-comment', text: 'Too dark' })
  assert.match((await project.hook('FileChanged', 'a', {}, { root })).told, /Too dark/)
}

test('the tarball that npm pack makes runs the loop', async (t) => {
  const world = createWorld(t)
  lendPackageCache(world)
  const sources = publishSources(world)
  // The next test covers building: npm packs a fresh clone to install a git URL.
  copyBuild(sources.path)
  sources.write('dist/program/compiled/of-this-machine', '')
  await ok(world, sources.path, 'npm', 'pack', '--ignore-scripts', '--pack-destination', world.folder)
  rmSync(sources.path, { recursive: true })
  const tarball = readdirSync(world.folder).find((name) => name.endsWith('.tgz'))
  await ok(
    world,
    world.folder,
    'npm',
    'install',
    '-g',
    '--prefix',
    join(world.folder, 'prefix'),
    `./${tarball}`,
  )
  await assertLoopRuns(world, join(world.folder, 'prefix'))
})

test('the README’s line for a git URL runs the loop', async (t) => {
  const world = createWorld(t)
  lendPackageCache(world)
  const sources = publishSources(world)
  await ok(
    world,
    world.folder,
    'npm',
    'install',
    '-g',
    '--install-links',
    '--allow-git=root',
    '--prefix',
    join(world.folder, 'prefix'),
    `git+file://${sources.path}`,
  )
  rmSync(sources.path, { recursive: true })
  await assertLoopRuns(world, join(world.folder, 'prefix'))
})

function unbuiltPlugin(t) {
  const world = createWorld(t)
  const plugin = publishSources(world)
  const project = world.project()
  const launch = (...args) =>
    world.start(join(plugin.path, 'scripts/bin/dailies'), args, { cwd: project.path }).done
  return {
    world,
    plugin,
    project,
    launch,
    hook: (name, session) => project.hook(name, session, {}, { root: plugin.path }),
  }
}

test('an unbuilt plugin starts a session without waiting, builds once, and then finds unread feedback', async (t) => {
  const { world, plugin, project, launch, hook } = unbuiltPlugin(t)
  execFileSync('cp', ['-R', join(ROOT, 'node_modules'), plugin.path])
  await project.ok(['comment', (await project.show('Before the update')).id, 'Too dark'])
  const [gate, builds] = [join(world.folder, 'gate'), join(world.folder, 'builds')]
  // The page is left out of these builds, since the other ways of installing build it.
  cpSync(join(ROOT, 'dist/viewer'), join(plugin.path, 'dist/viewer'), { recursive: true })
  world.stub(
    'npm',
    `echo "$*" >> ${builds}; until [ -e ${gate} ]; do sleep 0.05; done; PATH=\${PATH#*:} exec npm "$@" -- program`,
  )

  const { told, output } = await hook('SessionStart', 'a')
  assert.equal(told, readFileSync(join(ROOT, 'hooks/guide.txt'), 'utf8').trim())
  assert.deepEqual(output.hookSpecificOutput.watchPaths, [join(world.data, 'state/sessions/a/inbox')])
  assert.equal((await hook('UserPromptSubmit', 'a')).status, 0)
  const commands = [launch('--version'), launch('--version'), launch('--version')]
  await until(() => existsSync(builds))
  plugin.write(gate, '')
  for (const { status, stderr } of await Promise.all(commands))
    assert.deepEqual([status, /one-time build/.test(stderr)], [0, true])
  assert.equal(readFileSync(builds, 'utf8'), 'run build\n')
  await until(async () => /Too dark/.test((await hook('FileChanged', 'a')).told))

  plugin.write(
    'lib/config/version.ts',
    readFileSync(join(ROOT, 'lib/config/version.ts'), 'utf8').replace('= version', "= '0.0.1'"),
  )
  plugin.git('commit', '-q', '-am', 'Update the clone')
  await hook('SessionStart', 'b')
  await until(
    async () => (await launch('--version')).stdout === '0.0.1\n',
    'the updated clone to be built',
    120_000,
  )
})

test('a failed build, or no Node, is shown once and stops nothing', async (t) => {
  const { world, plugin, launch, hook } = unbuiltPlugin(t)
  world.stub('npm', 'echo "the network is down"; exit 1')
  const { status, stderr } = await launch('list')
  assert.equal(status, 1)
  assert.equal(readFileSync(/in (\S+)\.$/m.exec(stderr)[1], 'utf8'), 'the network is down\n')
  const shown = async (session) =>
    [await hook('CwdChanged', session), await hook('CwdChanged', session)].map(
      ({ output }) => output.systemMessage,
    )
  assert.deepEqual(await shown('a'), [
    `Dailies: Its install did not finish. The cause is in ${plugin.path}/.build/log.`,
    undefined,
  ])

  const oldNode = world.stub('node', 'echo v18.20.0')
  assert.match((await hook('SessionStart', 'b')).output.systemMessage, /needs Node\.js 20\.19/)
  assert.equal((await hook('SessionEnd', 'b')).stdout, '')
  rmSync(oldNode)
})
