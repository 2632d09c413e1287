import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { readChange } from '../../lib/review/scope/change.ts'
import { MOST_FILES } from '../../lib/review/scope/diff.ts'
import { resolveScope } from '../../lib/review/scope/scope.ts'
import { secretFilesIn } from '../../lib/review/scope/secret-files.ts'
import { commitAll, optionsFor, projectWith, world, writeAll } from '../support/review-scope.ts'
import { Project } from '../support/world.ts'

const scopeOf = (project, more) => resolveScope(optionsFor(project, more))
const changeOf = (project, more) => {
  const scope = scopeOf(project, more)
  return readChange({ ...scope, folder: scope.root }, optionsFor(project, more))
}
const pathsOf = (project, more) => changeOf(project, more).files.map(({ path }) => path)
const cloneOf = (project, name, ...flags) => {
  project.git('clone', '-q', ...flags, `file://${project.path}`, join(world.home, name))
  return new Project(world, join(world.home, name))
}
const gitFiles = ({ path }) =>
  execFileSync('sh', ['-c', 'find .git -type f -exec cksum {} + | sort'], { cwd: path, encoding: 'utf8' })

test('the base is where the work left the main branch, and a branch may be on a remote only', () => {
  const origin = projectWith({ 'a.js': 'one\n' })
  const fork = origin.git('rev-parse', 'main').trim()
  const work = commitAll(origin, 'Work', { 'b.js': 'two\n' })
  origin.git('checkout', '-q', 'main')
  const main = commitAll(origin, 'Move on', { 'c.js': 'three\n' })
  const local = scopeOf(origin, { branch: 'work' })
  assert.deepEqual([local.base, local.head, local.baseName, local.isTemporary], [fork, work, 'main', true])
  assert.deepEqual([scopeOf(origin).base, scopeOf(origin, { branch: 'main' }).isTemporary], [main, false])

  const clone = cloneOf(origin, 'clone')
  commitAll(clone, 'Unpushed', { 'd.js': 'four\n' })
  clone.write('e.js', 'five\n')
  assert.deepEqual(pathsOf(clone), ['d.js', 'e.js'])
  assert.deepEqual(pathsOf(clone, { base: 'HEAD' }), ['e.js'])
  assert.deepEqual(pathsOf(clone, { base: 'HEAD~2' }), ['c.js', 'd.js', 'e.js'])

  origin.git('checkout', '-q', '-b', 'late/one')
  const late = commitAll(origin, 'Never fetched')
  const refs = clone.git('for-each-ref')
  for (const branch of ['late/one', 'origin/late/one']) {
    const scope = scopeOf(clone, { branch })
    assert.deepEqual(
      [scope.branch, scope.head, scope.base, scope.isTemporary],
      ['late/one', late, main, true],
    )
  }
  assert.equal(clone.git('for-each-ref'), refs)

  origin.git('checkout', '-q', 'main')
  const shallow = cloneOf(origin, 'shallow', '--depth=1', '--no-single-branch')
  assert.throws(() => scopeOf(shallow, { branch: 'work' }), /git fetch --unshallow/)
  rmSync(origin.path, { recursive: true })
  assert.equal(scopeOf(clone, { branch: 'work' }).head, work, 'offline, what was last fetched counts')
})

test('what cannot be reviewed is refused with its cause', () => {
  const project = projectWith({ 'a.js': 'one\n' })
  const refused = (more, code) => assert.throws(() => scopeOf(project, more), { code }, JSON.stringify(more))
  const empty = join(world.home, 'empty')
  mkdirSync(empty)
  refused({ target: join(empty, 'none') }, 'no-folder')
  refused({ target: empty }, 'no-repository')
  project.git('init', '-q', empty)
  refused({ target: empty }, 'no-commits')
  for (const name of ['nope', '', '--output=made', '-h', 'main..work', '^main', 'main:a.js'])
    for (const flag of ['branch', 'base']) refused({ [flag]: name }, 'unknown-ref')
  assert.ok(!existsSync(join(project.path, 'made')))

  symlinkSync(world.home, join(project.path, 'out'))
  for (const path of ['..', '../empty', empty, '.git/config', '.', 'missing', 'out', 'out/empty'])
    refused({ copy: [path] }, 'bad-path')
  refused({ ignorePaths: ['../x'] }, 'bad-path')

  commitAll(project, 'Ours', { 'a.js': 'ours\n' })
  project.git('checkout', '-q', 'main')
  commitAll(project, 'Theirs', { 'a.js': 'theirs\n' })
  for (const command of ['merge', 'rebase']) {
    assert.throws(() => project.git(command, 'work'))
    assert.throws(() => scopeOf(project), new RegExp(`git ${command} --abort`))
    project.git(command, '--abort')
  }
  project.git('checkout', '-q', '--orphan', 'apart')
  commitAll(project, 'Apart')
  refused({}, 'no-merge-base')
})

test('the change is all the work, whatever the git config, and reading it writes nothing', () => {
  const body = (name) => Array.from({ length: 12 }, (_, line) => `${name} ${line}\n\n`).join('')
  const project = projectWith({
    '.gitignore': 'ignored.js\n',
    ...Object.fromEntries(
      ['staged', 'unstaged', 'gone', 'old', 'undone', 'link', 'same'].map((name) => [name, body(name)]),
    ),
    '.env': body('PRIVATE'),
    grown: 'small\n',
    'was-big.txt': 'x\n'.repeat(600_000),
  })
  commitAll(project, 'First\n\nWhy', { committed: 'new\n', undone: 'changed\n' })
  project.git('mv', '.env', 'settings.txt')
  project.git(
    'update-index',
    '--add',
    '--cacheinfo',
    `160000,${project.git('rev-parse', 'HEAD').trim()},module`,
  )
  project.git('commit', '-qm', 'Second')
  mkdirSync(join(project.path, 'module'))
  project.write('staged', 'now\n')
  project.git('add', 'staged')
  for (const name of ['gone', 'old', 'link', 'was-big.txt']) rmSync(join(project.path, name))
  symlinkSync('/nowhere', join(project.path, 'link'))
  const odd = ['-rf', ':(top)*', 'a "b"\\\tc\n', 'with space b/x', '日本語.js']
  writeAll(project, {
    ...Object.fromEntries(odd.map((name, index) => [name, `odd ${index}\rdiff --git a/x b/x\n`])),
    unstaged: `${body('unstaged')}more\n`,
    undone: body('undone'),
    same: body('same'),
    renamed: body('old'),
    empty: '',
    'ignored.js': 'x\n',
    '.env.local': 'PRIVATE=1\n',
    'a.png': Buffer.from([0, 1, 2]),
    grown: 'z\n'.repeat(600_000),
    'big.txt': 'y\n'.repeat(600_000),
    'package-lock.json': '{}\n',
    'api.go': '// Code generated by a tool. DO NOT EDIT.\n',
    'marked.js': 'x\n',
    '.git/info/attributes': 'marked.js linguist-generated\nunstaged diff=shout\n',
  })
  project.git('init', '-q', 'nested')
  const plain = changeOf(project)

  const settings =
    'diff.noprefix=true diff.mnemonicPrefix=true diff.external=false diff.shout.textconv=false color.ui=always diff.context=0 diff.renames=false diff.orderFile=none diff.suppressBlankEmpty=true diff.autoRefreshIndex=false diff.submodule=log diff.ignoreSubmodules=all core.splitIndex=true core.ignoreStat=true core.quotePath=true status.showUntrackedFiles=no log.follow=true format.pretty=oneline'
  for (const setting of settings.split(' ')) project.git('config', ...setting.split('='))
  const before = gitFiles(project)
  assert.deepEqual(changeOf(project), plain)
  assert.equal(gitFiles(project), before)

  assert.deepEqual(Object.fromEntries(plain.files.map(({ path, status }) => [path, status])), {
    ...Object.fromEntries([...odd, 'committed', 'empty'].map((name) => [name, 'added'])),
    gone: 'deleted',
    link: 'modified',
    renamed: 'renamed',
    staged: 'modified',
    unstaged: 'modified',
  })
  for (const [index, name] of odd.entries())
    assert.match(plain.files.find(({ path }) => path === name).patch, new RegExp(`\\+odd ${index}\rdiff`))
  assert.deepEqual(Object.fromEntries(plain.unread.map(({ path, reason }) => [path, reason])), {
    '.env.local': 'secret file',
    'settings.txt': 'secret file',
    'a.png': 'binary',
    grown: 'larger than 1 MiB',
    'big.txt': 'larger than 1 MiB',
    'was-big.txt': 'larger than 1 MiB',
    'package-lock.json': 'lock file',
    'api.go': 'generated',
    'marked.js': 'generated',
    module: 'submodule',
    nested: 'submodule',
  })
  assert.deepEqual(plain.commits, ['First\n\nWhy', 'Second'])
  assert.doesNotMatch(JSON.stringify(plain), /PRIVATE/)
})

test('the secret files that are closed to reviewers include ignored ones', () => {
  const project = projectWith({ '.gitignore': '.env\n.secrets\nbuilt\n', id_rsa: '', 'api/a.js': '' })
  writeAll(project, {
    'api/.env': '',
    'lone/.env': '',
    '.env.example': '',
    '.secrets/a': '',
    'built/a.js': '',
  })
  assert.deepEqual(secretFilesIn(project.path).toSorted(), ['.secrets/', 'api/.env', 'id_rsa', 'lone/.env'])
})

test('a subfolder and ignored paths narrow the change, and too many files are refused', () => {
  const project = projectWith({})
  commitAll(project, 'Elsewhere', { 'top.js': '1\n', 'vendor/v.js': '2\n' })
  commitAll(project, 'Here', { 'app/[id]/a.js': '3\n', 'app/gen/g.js': '4\n', 'app/a.snap': '5\n' })
  const target = join(project.path, 'app')
  assert.deepEqual(changeOf(project, { target }).commits, ['Here'])
  for (const gen of ['gen', 'app/gen/', join(target, 'gen'), 'g?n', '**/gen/*.js'])
    assert.deepEqual(pathsOf(project, { target, ignorePaths: [gen, '*.snap'] }), ['app/[id]/a.js'], gen)
  assert.deepEqual(pathsOf(project, { ignorePaths: ['./vendor', 'app/[id]', 'app/gen', 'app/*.snap'] }), [
    'top.js',
  ])

  mkdirSync(join(project.path, 'many'))
  for (let index = 0; index <= MOST_FILES; index++) writeFileSync(join(project.path, `many/${index}`), '')
  assert.throws(() => changeOf(project), /the limit is 3000.*--ignore-path/)
  assert.equal(pathsOf(project, { ignorePaths: ['many'] }).length, 5)
})

test('a moved file counts once, and a file is judged by its own size', () => {
  const names = Array.from({ length: MOST_FILES / 2 + 1 }, (_, index) => [`old/${index}`, `${index}\n`])
  const project = projectWith(Object.fromEntries(names))
  project.git('mv', 'old', 'new')
  writeAll(project, { 'near.txt': 'a line\n'.repeat(140_000) })
  const { files, unread } = changeOf(project)
  assert.deepEqual([files.length, unread], [names.length + 1, []])
})
