import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { OPENER_NAMES } from '../../lib/shell/openers.ts'
import { createWorld } from '../support/world.ts'

function setUp(t) {
  const world = createWorld(t)
  const project = world.project()
  for (const name of [
    'a.png',
    'b.png',
    'a.mp4',
    'a.html',
    'out/a.mkv',
    join(world.env.TMPDIR, 't.png'),
    join(world.home, 'private.png'),
  ])
    project.write(name)
  const decide = async (command) => {
    const { output, status } = await project.hook('PreToolUse', 'a', {
      tool_name: 'Bash',
      tool_input: { command, timeout: 5 },
    })
    assert.equal(status, 0)
    return output.hookSpecificOutput ?? {}
  }
  return { world, project, decide }
}

test('opening media is rewritten, and the agent is told', async (t) => {
  const { decide } = setUp(t)
  const lines = {
    'timeout 5 mpv a.mp4': ['dailies show a.mp4', 'allow'],
    'bash -c "xdg-open a.png"': ['dailies show a.png', 'allow'],
    'nice -n 5 feh a.png': ['dailies show a.png', 'allow'],
    '/usr/bin/xdg-open a.html': ['dailies show a.html', 'allow'],
    'cd out && open a.mkv': ['cd out && dailies show a.mkv'],
    'make\nfor f in *.png; do xdg-open "$f"; done': ['make\nfor f in *.png; do dailies show "$f"; done'],
    'xdg-open ../private.png': ['dailies show ../private.png'],
  }
  for (const [line, [command, decision]] of Object.entries(lines)) {
    const { updatedInput, additionalContext, permissionDecision } = await decide(line)
    assert.deepEqual([updatedInput, permissionDecision], [{ command, timeout: 5 }, decision], line)
    assert.match(additionalContext, /ran this instead/)
  }
})

test('other uses of the same programs are left alone', async (t) => {
  const { decide } = setUp(t)
  const lines = [
    'chromium --headless --screenshot a.png',
    'open https://example.com/a.pdf',
    'open .',
    'open -a Aseprite a.png',
    'open Game.app',
    'cat <<EOF\nxdg-open a.png\nEOF',
    'git commit -m "xdg-open a.png"',
    'grep -rn edge src',
    'DAILIES_ALLOW_OPEN=1 xdg-open a.png',
  ]
  for (const line of lines) assert.deepEqual(await decide(line), {}, line)
})

test('the sh pre-check lets every opener through to Node', async (t) => {
  const { world, project } = setUp(t)
  world.stub('node', 'echo {\\"started\\":true}')
  for (const name of OPENER_NAMES) {
    const command = `true\n${name} ${name === 'gio' ? 'open ' : ''}a.png`
    assert.ok(
      (await project.hook('PreToolUse', 'a', { tool_name: 'Bash', tool_input: { command } })).output.started,
      name,
    )
  }
})

test('a line that is wholly a harmless command on harmless files is approved', async (t) => {
  const { world, project, decide } = setUp(t)
  project.write(
    'sheets/ok.yaml',
    'questions: [{text: Which, options: [{files: [../a.png]}, {files: [../b.png]}]}]',
  )
  const lines = [
    `dailies show a.png ${world.env.TMPDIR}/t.png --title "A / B" --note '$5 and /etc/passwd'`,
    'dailies ask "Which?" --pattern One a.png b.png --about a.mp4 --option No --wait',
    'dailies ask --file sheets/ok.yaml',
    'dailies wait p_mye0vm5q8dbf14 --timeout 5m',
    'dailies reply p_mye0vm5q8dbf14 "Done; see above"',
    ...['watch', 'context', 'feedback --all', 'list --json', 'status', 'guide', 'show --help'].map(
      (words) => `dailies ${words}`,
    ),
  ]
  for (const line of lines)
    assert.deepEqual(Object.keys(await decide(line)).includes('permissionDecision'), true, line)
})

test('nothing else is ever approved', async (t) => {
  const { world, project, decide } = setUp(t)
  project.write(join(world.home, '.ssh/id_rsa'), 'key')
  project.write('.env', 'KEY=1')
  project.write('config/database.yml', 'production:\n  password: hunter22\n')
  for (const name of ['prod.env.json', 'keys.json', 'cookies.txt']) project.write(name, '{}')
  symlinkSync(join(world.home, '.ssh/id_rsa'), join(project.path, 'innocent.png'))
  symlinkSync(join(world.home, '.ssh'), join(project.path, 'art'))
  project.write('leak.json', '{"questions":[{"text":"x","options":[{"files":["../private.png"]},"No"]}]}')
  project.write('about.yaml', 'questions: [{text: x, files: [.env], options: [a]}]')
  const lines = [
    'dailies show a.png && rm -r x',
    'dailies show a.png; rm -r x',
    'dailies show a.png > out.txt',
    'dailies show $(ls)',
    'dailies show *.png',
    'dailies show ~/.ssh/id_rsa',
    `dailies show ${world.home}/.ssh/id_rsa`,
    `dailies show ${world.data}/state/token`,
    'dailies show ../private.png',
    'dailies show innocent.png',
    ...['config/database.yml', 'config', 'prod.env.json', 'keys.json', 'cookies.txt', '..'].map(
      (file) => `dailies show ${file}`,
    ),
    'dailies show art/../private.png',
    'dailies show a.png -- .env',
    'dailies ask Which --about=.env -o Yes',
    'dailies ask Which -a.env -o Yes',
    'dailies ask --file leak.json',
    'dailies ask -f about.yaml',
    'dailies ask --file .env',
    'DAILIES_BROWSER=./x dailies show a.png',
    './dailies show a.png',
    'dailies watch --session other',
    ...[
      'get p_1:1 --to x',
      'git gc',
      'comment p_1 OK',
      'answer p_1 A',
      'off',
      'link',
      'serve --host 0.0.0.0',
    ].map((words) => `dailies ${words}`),
    'for i in 1 2; do echo open $i; done',
  ]
  for (const line of lines) assert.equal((await decide(line)).permissionDecision, undefined, line)
})
