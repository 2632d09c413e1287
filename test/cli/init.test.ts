import assert from 'node:assert/strict'
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { withoutWritableRoot, withWritableRoot } from '../../lib/codex/sandbox-config.ts'
import { copyBuild } from '../support/sources.ts'
import { createWorld, until } from '../support/world.ts'

function codexHome(t, files = {}) {
  const world = createWorld(t)
  const project = world.project()
  const home = join(world.home, '.codex')
  for (const [name, text] of Object.entries(files)) project.write(join(home, name), text)
  const contents = () =>
    Object.fromEntries(
      (existsSync(home) ? readdirSync(home, { recursive: true }) : [])
        .filter((name) => statSync(join(home, name)).isFile())
        .map((name) => [name, readFileSync(join(home, name), 'utf8')]),
    )
  return { world, project, home, contents }
}

const THEIRS = { hooks: [{ type: 'command', command: 'notify-send done' }] }
const OWN_FILES = {
  'hooks.json': `${JSON.stringify({ description: 'Mine', hooks: { Stop: [THEIRS] } }, null, '\t')}\n`,
  'AGENTS.md': '# Mine\n\nBe brief.\n',
  'config.toml': '# My settings\nmodel = "private-model"\n',
}

test('init codex shows the change, asks, keeps what is there, and can be undone', async (t) => {
  const { world, project, home, contents } = codexHome(t, OWN_FILES)
  const declined = await project.run(['init', 'codex'], { input: 'n\n' })
  assert.equal(declined.status, 1)
  assert.ok(declined.stdout.includes(`+writable_roots = ["${world.data}"]`))
  assert.doesNotMatch(declined.stdout, /private-model/)
  assert.deepEqual(contents(), OWN_FILES)

  assert.match(await project.ok(['init', 'codex'], { input: 'y\n' }), /under \/hooks, trust/)
  const set = contents()
  const [theirs, ours] = JSON.parse(set['hooks.json']).hooks.Stop
  assert.deepEqual([theirs, ours.hooks[0].command], [THEIRS, `sh ${home}/dailies/hook.sh stop`])
  assert.match(set['AGENTS.md'], /^# Mine\n\nBe brief.\n\n[^]*dailies show/)
  assert.match(await project.ok(['init', 'codex']), /^Codex is set up already/)
  assert.deepEqual(contents(), set)

  const { changed } = await project.json(['init', 'codex', '--undo', '--yes'])
  assert.ok(changed.includes(join(home, 'hooks.json')))
  assert.deepEqual(contents(), OWN_FILES)
  assert.equal(project.git('status', '--porcelain', '--ignored'), '')
})

test('it follows CODEX_HOME, links and AGENTS.override.md', async (t) => {
  const { world, project } = codexHome(t)
  const home = join(world.home, "Dev's codex")
  const env = { CODEX_HOME: home }
  const dotfile = project.write(join(world.home, 'dotfiles/config.toml'), '')
  const override = project.write(join(home, 'AGENTS.override.md'), 'For now.\n')
  chmodSync(dotfile, 0o640)
  symlinkSync(dotfile, join(home, 'config.toml'))
  await project.ok(['init', 'codex', '-y'], { env })
  assert.match(readFileSync(dotfile, 'utf8'), /writable_roots/)
  assert.match(readFileSync(override, 'utf8'), /dailies show/)
  assert.equal(statSync(dotfile).mode & 0o777, 0o640)

  await project.ok(['init', 'codex', '-y', '--undo'], { env })
  assert.deepEqual(readdirSync(home), ['AGENTS.override.md', 'config.toml'])
  assert.ok(lstatSync(join(home, 'config.toml')).isSymbolicLink())
})

test('a broken file is refused by name, and nothing is written', async (t) => {
  for (const [name, text] of [
    ['hooks.json', '{"hooks": {'],
    ['hooks.json', '{"hooks": {"Stop": {}}}'],
    ['hooks.json', '[]'],
    ['config.toml', 'model = "open\n'],
    ['AGENTS.md', '<!-- dailies: begin -->\nMy own words\n'],
    ['dailies/hook.sh', 'echo mine\n'],
  ]) {
    const { project, home, contents } = codexHome(t, { [name]: text })
    const { status, stderr } = await project.run(['init', 'codex', '--yes'])
    assert.equal(status, 1)
    assert.ok(stderr.includes(`Cannot use ${join(home, name)}: `), stderr)
    assert.deepEqual(contents(), { [name]: text })
  }
})

test('a file that changes while the question is open is not overwritten', async (t) => {
  const { project, home, contents } = codexHome(t)
  const { child, output, done } = project.start(['init', 'codex'], { input: null })
  await until(() => output.stderr.includes('[y/N]'))
  project.write(join(home, 'config.toml'), 'model = "new"\n')
  child.stdin.end('y\n')
  assert.match((await done).stderr, /config.toml changed meanwhile/)
  assert.deepEqual(contents(), { 'config.toml': 'model = "new"\n' })
})

test('the hooks follow an update of the plugin, and are silent once it is gone', async (t) => {
  const { world, project, home } = codexHome(t)
  const version = (number) => join(world.home, '.claude/plugins/cache/dailies/dailies', number)
  copyBuild(version('1'))
  await world.start(join(version('1'), 'dist/dailies.cjs'), ['init', 'codex', '-y']).done
  for (const number of ['1', '2']) {
    project.write(join(version(number), 'scripts/bin/dailies'), '')
    project.write(join(version(number), 'hooks/run.sh'), `echo ${number} "$1"`)
  }
  const afterRetiring = async (number) => {
    project.write(join(version(number), '.orphaned_at'), '')
    const { status, stdout } = await world.start('sh', [join(home, 'dailies/hook.sh'), 'stop']).done
    return [status, stdout]
  }
  assert.deepEqual(await afterRetiring('1'), [0, '2 stop\n'])
  assert.deepEqual(await afterRetiring('2'), [0, ''])
})

test('the store joins writable_roots however config.toml is laid out, and leaves no trace', () => {
  const table = '[sandbox_workspace_write]'
  const line = 'writable_roots = ["/store"] # dailies'
  const prose = `notes = """\n${table}\nwritable_roots = [\n"""`
  for (const [before, after] of [
    ['', `${table} # dailies\n${line}\n`],
    [prose, `${prose}\n${table} # dailies\n${line}\n`],
    [`${table} # mine\r\nx = 1.5\r\n`, `${table} # mine\r\n${line}\r\nx = 1.5\r\n`],
    [`${table}\nwritable_roots = ["/a"]`, `${table}\nwritable_roots = ["/store", # dailies\n  "/a"]`],
    [
      `${table}\n'writable_roots' = [\n  '/a',\n]`,
      `${table}\n'writable_roots' = [ "/store", # dailies\n  '/a',\n]`,
    ],
    [
      'sandbox_workspace_write.x = true\n[[b]]\n',
      `sandbox_workspace_write.x = true\nsandbox_workspace_write.${line}\n[[b]]\n`,
    ],
    [`${table}\nwritable_roots = ['/store']`, `${table}\nwritable_roots = ['/store']`],
  ]) {
    assert.equal(withWritableRoot(before, '/store'), after)
    assert.equal(withWritableRoot(after, '/store'), after)
    assert.equal(withoutWritableRoot(after), before)
  }
  assert.equal(withoutWritableRoot(`${table} # dailies\n${line}\nx = 1\n`), `${table} # dailies\nx = 1\n`)
  assert.equal(withoutWritableRoot(`${withWritableRoot('x = 1', '/store')}[later]\n`), 'x = 1\n[later]\n')
  for (const text of ['default_permissions = "mine"', 'sandbox_workspace_write = { x = true }'])
    assert.equal(withWritableRoot(text, '/store'), undefined)
  for (const text of ['a', 'a =', 'a = [1', '[a', 'a b = 1', 'a = 1]'])
    assert.throws(() => withWritableRoot(`x = 1\n${text}`, '/store'), /line 2 is not TOML/)
})
