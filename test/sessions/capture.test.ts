import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { editsIn } from '../support/edits.ts'
import { filesUnder, tracesOf } from '../support/machines.ts'
import { createWorld, png, ROOT, until } from '../support/world.ts'

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')
const story = (world) => editsIn(world).map(({ path, via, was, is }) => [path, via, was, is])
const stateOf = (folder) =>
  filesUnder(folder).map((path) => [path, statSync(path).mtimeMs, sha256(readFileSync(path))])

async function started(t, files, session = 's1') {
  const world = createWorld(t)
  const project = world.project()
  for (const [name, content] of Object.entries(files)) project.write(name, content)
  project.git('add', '.')
  project.git('commit', '-q', '--allow-empty', '-m', 'Files')
  const start = async (id) =>
    Promise.all([project.hook('SessionStart', id), project.record('SessionStart', id, { source: 'startup' })])
  await start(session)
  return { world, project, start }
}

function editEvent(project, name, originalFile, oldString, newString) {
  const file_path = join(project.path, name)
  return {
    tool_name: 'Edit',
    tool_input: { file_path },
    tool_response: { originalFile, oldString, newString, replaceAll: false },
  }
}

test('an Edit, a Write, a sed and a script give four changes with true sides, and the repository is untouched', async (t) => {
  const [red, blue] = [png(), png(64, 48, [0, 0, 200])]
  const { world, project, start } = await started(t, {
    'a.js': 'a - b\n',
    'b.js': 'old\n',
    'c.js': 'x\nred\n',
    'art.png': red,
    '.gitignore': 'build\n',
  })
  project.write('c.js', 'x\nred\nnot committed\n')
  project.write('../blue.png', blue)
  const untouched = stateOf(join(project.path, '.git'))
  await start('s1')

  project.write('a.js', 'a $& b\n')
  await project.record('PostToolUse', 's1', editEvent(project, 'a.js', 'a - b\n', '-', '$&'))
  await project.edit('s1', 'b.js', 'new\n')
  await project.shell('s1', 'sed -i.bak s/red/green/ c.js && rm c.js.bak')
  await project.shell(
    's1',
    'cp ../blue.png art.png && mkdir build && echo ignored > build/out && touch a.js .gitignore',
  )
  await project.record('Stop', 's1')

  assert.deepEqual(story(world), [
    ['a.js', 'tool', 'a - b\n', 'a $& b\n'],
    ['b.js', 'tool', 'old\n', 'new\n'],
    ['c.js', 'outside', 'x\nred\nnot committed\n', 'x\ngreen\nnot committed\n'],
    ['art.png', 'outside', undefined, undefined],
  ])
  const [, , sed, picture] = editsIn(world)
  assert.deepEqual(
    [sed.added, sed.removed, sed.line, sed.session, sed.unattributed],
    [1, 1, 2, 's1', undefined],
  )
  assert.deepEqual(
    [picture.form, picture.before.sha256, picture.after.sha256],
    ['image', sha256(red), sha256(blue)],
  )
  assert.deepEqual(stateOf(join(project.path, '.git')), untouched)
  assert.equal(world.storeGit('for-each-ref', 'refs/dailies'), '')
})

test('new, deleted, committed, binary and oddly named files are found, and a switch of branch is not', async (t) => {
  const { world, project } = await started(t, { 'a.txt': 'one\n', 'b.txt': 'two\n' })
  const commit = 'git -c user.name=dev -c user.email=dev@example.com commit -qam Work'
  await project.shell('s1', `git checkout -qb work && echo ONE > a.txt && rm b.txt && ${commit}`)
  await project.shell(
    's1',
    `printf 'new' > "$(printf -- '-a "b\\nc')" && printf '\\0' > data.bin && ln -s /etc/passwd link`,
  )
  await project.shell('s1', 'rm data.bin')
  await project.shell('s1', 'git checkout -q main')
  await project.shell('s1', 'echo again >> b.txt')
  assert.deepEqual(story(world), [
    ['a.txt', 'outside', 'one\n', 'ONE\n'],
    ['b.txt', 'outside', 'two\n', undefined],
    ['-a "b\nc', 'outside', undefined, 'new'],
    ['data.bin', 'outside', undefined, undefined],
    ['link', 'outside', undefined, '/etc/passwd'],
    ['data.bin', 'outside', undefined, undefined],
    ['b.txt', 'outside', 'two\n', 'two\nagain\n'],
  ])
})

test('among checkouts, pulls and merges, the agent’s own edits are recorded and no others', async (t) => {
  const { world, project } = await started(t, { 'a.txt': '1\n', 'both.txt': 'base\n' })
  project.git('config', 'user.name', 'dev')
  project.git('config', 'user.email', 'dev@example.com')
  const add = (name, line) => `echo ${line} >> ${name} && git add . && git commit -qm Work`
  let told = 0
  async function step(command, ...expected) {
    await project.shell('s1', command)
    const all = editsIn(world).map(({ path, was, is }) => [path, was, is])
    assert.deepEqual(all.slice(told), expected, command)
    told = all.length
  }
  await step(`git checkout -qb feat && ${add('f.txt', 'f')} && git checkout -q main`, [
    'f.txt',
    undefined,
    'f\n',
  ])
  await step('echo 2 >> a.txt', ['a.txt', '1\n', '1\n2\n'])
  await step('git commit -qam Work && git pull -q --rebase . feat')
  await step(
    `git checkout -q feat && ${add('a.txt', 3)} && echo 4 >> a.txt`,
    ['a.txt', '1\n', '1\n3\n'],
    ['a.txt', '1\n3\n', '1\n3\n4\n'],
  )
  await step(`${add('both.txt', 'feat')} && git checkout -q main`, ['both.txt', 'base\n', 'base\nfeat\n'])
  const conflict = '1\n<<<<<<< HEAD\n2\n=======\n3\n4\n>>>>>>> feat\n'
  await step('git merge -q feat; true', ['a.txt', '1\n2\n', conflict])
  await step('git merge --abort')
  await step('git merge -q feat; true', ['a.txt', '1\n2\n', conflict])
  await step('echo all > a.txt && git commit -qam Merge', ['a.txt', conflict, 'all\n'])
})

test('a link that is pointed elsewhere, and a patched file that git ignores, are modified', async (t) => {
  const { world, project } = await started(t, { '.gitignore': 'local.py\n' })
  await project.shell('s1', 'ln -s a.txt link && git add link')
  await project.shell('s1', 'ln -sfn b.txt link')
  project.write('local.py', 'debug = True\n')
  const command =
    '*** Begin Patch\n*** Update File: local.py\n@@\n-debug = False\n+debug = True\n*** End Patch'
  await project.record('PostToolUse', 's1', { tool_name: 'apply_patch', tool_input: { command } })
  const [, link, local] = editsIn(world)
  assert.deepEqual([link.was, link.is], ['a.txt', 'b.txt'])
  assert.deepEqual([local.before, local.is], [{}, 'debug = True\n'])
})

test('a password from .env is not kept where code repeats it', async (t) => {
  const { world, project } = await started(t, { '.env': 'DB_PASSWORD=MARKER50x9Qz7w\n' })
  await project.edit('s1', 'src/a.js', 'connect("me", "MARKER50x9Qz7w")\n')
  await project.shell('s1', 'cp src/a.js b.js')
  assert.deepEqual(
    editsIn(world).map(({ is }) => is),
    Array(2).fill('connect("me", "[REDACTED]")\n'),
  )
  assert.deepEqual(tracesOf(world, 'MARKER'), [])
})

test('a change that another session or the person could have made is unattributed', async (t) => {
  const { world, project, start } = await started(t, { 'a.txt': '0\n' })
  await start('s2')
  await project.shell('s1', 'echo 1 > a.txt')
  await project.record('Stop', 's2')
  await project.shell('s1', 'echo 2 > a.txt')
  project.write('a.txt', 'by the person\n')
  await project.record('UserPromptSubmit', 's2')
  await project.edit('s2', 'a.txt', '3\n')
  project.write('a.txt', 'by the person again\n')
  await project.edit('s2', 'a.txt', '4\n')
  await project.hook('SessionEnd', 's2')
  await project.shell('s1', 'echo 5 > a.txt')
  assert.deepEqual(
    editsIn(world).map(({ is, session, unattributed }) => [is.trim(), unattributed ? '?' : session]),
    [
      ['1', '?'],
      ['2', 's1'],
      ['by the person', '?'],
      ['3', 's2'],
      ['by the person again', '?'],
      ['4', 's2'],
      ['5', 's1'],
    ],
  )
})

test('hooks that overlap record each change once, in order', async (t) => {
  const { world, project } = await started(t, { 'a.txt': '0\n' })
  const turns = join(world.data, 'state/turns')
  const running = []
  for (let step = 1; step <= 12; step++) {
    const before = new Set(filesUnder(turns))
    let isDone = false
    running.push(
      (step % 4 === 2
        ? project.shell('s1', `echo ${step} > a.txt`)
        : project.edit('s1', 'a.txt', `${step}\n`)
      ).then(() => (isDone = true)),
    )
    await until(() => isDone || filesUnder(turns).some((path) => !before.has(path) && /\/\d+$/.test(path)))
  }
  await Promise.all(running)
  await project.record('Stop', 's1')
  const expected = Array.from({ length: 12 }, (_, step) => [
    'a.txt',
    step % 4 === 1 ? 'outside' : 'tool',
    `${step}\n`,
    `${step + 1}\n`,
  ])
  assert.deepEqual(story(world), expected)
  assert.deepEqual(
    editsIn(world).filter(({ unattributed }) => unattributed),
    [],
  )
})

test('a hook that was killed as it started holds up no later one', async (t) => {
  const world = createWorld(t)
  const project = world.project()
  const node = world.stub('node', 'kill -KILL $$')
  await project.hook('PostToolUse', 'a', { tool_name: 'Bash' }, { which: -1 })
  rmSync(node)
  const turns = join(world.data, 'state/turns')
  const [ticket] = readdirSync(turns)
  const madeAt = statSync(join(turns, ticket)).mtimeMs
  await project.edit('a', 'a.txt', 'one\n')
  assert.deepEqual([editsIn(world).length, readdirSync(turns)], [1, []])
  assert.ok(Date.now() - madeAt < 10_000, 'it did not wait for the ticket to expire')
})

test('line endings and Git LFS give true sides, and no filter runs', async (t) => {
  const [red, blue] = [png(), png(64, 48, [0, 0, 200])]
  const hash = sha256(red)
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${hash}\nsize ${red.length}\n`
  const { world, project, start } = await started(t, {
    '.gitattributes': '*.txt eol=crlf\n*.png filter=lfs\n',
    'a.txt': 'a\r\nb\r\n',
    'b.txt': 'c\r\n',
    'art.png': pointer,
  })
  project.write(`.git/lfs/objects/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`, red)
  const ran = join(world.folder, 'ran')
  for (const key of ['clean', 'smudge']) project.git('config', `filter.lfs.${key}`, `touch ${ran}; cat`)
  project.git('config', 'filter.lfs.required', 'true')
  await start('s1')

  project.write('a.txt', 'a\r\nB\r\n')
  await project.record('PostToolUse', 's1', editEvent(project, 'a.txt', 'a\nb\n', 'b', 'B'))
  project.write('art.png', blue)
  await project.shell('s1', `printf 'c\\r\\nd\\r\\n' > b.txt`)
  assert.deepEqual(story(world), [
    ['a.txt', 'tool', 'a\r\nb\r\n', 'a\r\nB\r\n'],
    ['art.png', 'outside', undefined, undefined],
    ['b.txt', 'outside', 'c\r\n', 'c\r\nd\r\n'],
  ])
  assert.equal(editsIn(world)[1].before.sha256, hash)
  assert.equal(existsSync(ran), false)
})

test('a secret file leaves only its name, and a file in another repository goes to that project', async (t) => {
  const { world, project } = await started(t, { '.env': 'A=MARKER-committed\n' })
  const other = world.project('game-secret')
  await project.edit('s1', '.env', 'A=MARKER-written\n')
  await project.shell('s1', 'echo B=MARKER-appended >> .env')
  symlinkSync('.env', join(project.path, 'settings.txt'))
  await project.edit('s1', 'settings.txt', 'A=MARKER-through-a-link\n')
  await project.edit('s1', join(other.path, 'plan.md'), 'elsewhere\n')
  await project.edit('s1', join(world.home, 'notes/plan.md'), 'at home\n')
  assert.deepEqual(tracesOf(world, 'MARKER'), [])
  assert.deepEqual(
    editsIn(world).map(({ project: name, path, form }) => `${name} ${path} ${form}`),
    [...Array(3).fill('game .env secret'), 'game-secret plan.md text', 'game ~/notes/plan.md text'],
  )
})

test('recording can be turned off, and a client without background hooks does not wait for it', async (t) => {
  const { world, project } = await started(t, { 'a.txt': '0\n' })
  const config = join(world.home, '.config/dailies')
  mkdirSync(config, { recursive: true })
  writeFileSync(join(config, 'config.json'), JSON.stringify({ projects: { game: { recordChanges: false } } }))
  await project.edit('s1', 'off.txt', 'by the setting\n')
  writeFileSync(join(config, 'config.json'), '{}')
  await project.ok(['off'])
  await project.edit('s1', 'off.txt', 'by the command\n')
  await project.ok(['on'])
  assert.equal(existsSync(join(world.data, 'store.git')), false)

  project.write('a.txt', '1\n')
  const patch = '*** Begin Patch\n*** Update File: a.txt\n@@\n-0\n+1\n*** End Patch'
  const event = {
    session_id: 's1',
    cwd: project.path,
    hook_event_name: 'PostToolUse',
    tool_name: 'apply_patch',
    tool_input: { command: patch },
  }
  await world.start('sh', [join(ROOT, 'hooks/run.sh'), 'record-detached'], { input: JSON.stringify(event) })
    .done
  await until(() => existsSync(join(world.data, 'store.git/HEAD')) && story(world).length > 0)
  assert.deepEqual(story(world), [['a.txt', 'tool', '0\n', '1\n']])
})
