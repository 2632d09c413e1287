import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { readUserRules } from '../../lib/shell/user-rules.ts'
import { createFolder, write } from './fixtures.ts'

const PROJECT = 'app/.claude/settings.json'
const USER = 'home/.claude/settings.json'

function createMachine(t: TestContext) {
  const root = createFolder(t)
  const at = (path: string): string => join(root, path)
  const where = { projectDir: at('app'), cwd: at('app/src'), home: at('home'), configDir: at('home/.claude') }
  write(at('app/.git/HEAD'))
  return {
    at,
    deny: (rules: string[], file = PROJECT) =>
      write(at(file), JSON.stringify({ permissions: { deny: rules } })),
    rules: (changes = {}) => readUserRules({ ...where, ...changes }, at('managed')),
  }
}

const COMMANDS: [rule: string, command: string, restricted: boolean][] = [
  ['Bash', 'feh a.png', true],
  ['*', 'feh a.png', true],
  ['Bash(*)', 'feh a.png', true],
  ['Bash(feh *)', 'feh a.png', true],
  ['Bash(feh *)', 'feh', true],
  ['Bash(feh *)', 'fehx a.png', false],
  ['Bash(feh:*)', 'feh a.png', true],
  ['Bash(feh:*)', 'fehx', false],
  ['Bash(feh*)', 'fehx', true],
  ['Bash(* private/*.png)', 'feh private/a.png', true],
  ['Bash(feh a.png)', 'feh a.png b.png', false],
  ['Bash(feh "a b.png")', 'feh a b.png', true],
  ['Read', 'feh a.png', false],
]
for (const [rule, command, restricted] of COMMANDS) {
  test(`${rule} ${restricted ? 'restricts' : 'spares'} ${command}`, (t) => {
    const { deny, rules } = createMachine(t)
    deny([rule])
    assert.equal(rules().restrictsCommand(command), restricted)
  })
}

const READS: [rules: string[], restricted: string, spared: string, file?: string][] = [
  [['Read(./private/**)'], 'app/private/x/a.png', 'app/public/a.png'],
  [['Read(private/**)'], 'app/deep/private/a.png', 'home/private/a.png'],
  [['Read(*.png)'], 'app/deep/a.png', 'app/a.jpg'],
  [['Read(*.png)', 'Read(!logo.png)'], 'app/a.png', 'app/logo.png'],
  [['Read(/art/*.png)'], 'app/art/a.png', 'app/deep/art/a.png'],
  [['Read(/art)'], 'home/.claude/art/a.png', 'app/art/a.png', USER],
  [['Read(~/photos/)'], 'home/photos/a.png', 'app/photos/a.png'],
  [['Read(//**/nda/**)'], 'elsewhere/nda/a.png', 'elsewhere/a.png'],
  [['Read(../other/**)'], 'other/a.png', 'home/a.png'],
  [['Read(./**)', 'Edit(//**)'], 'app/a.png', 'home/a.png'],
]
for (const [denied, restricted, spared, file] of READS) {
  test(`${denied.join(' ')} restricts ${restricted} but not ${spared}`, (t) => {
    const { at, deny, rules } = createMachine(t)
    deny(denied, file)
    assert.equal(rules().restrictsRead(at(restricted)), true)
    assert.equal(rules().restrictsRead(at(spared)), false)
  })
}

test('ask rules count, in every settings file, after a byte-order mark', (t) => {
  const files = [
    PROJECT,
    USER,
    'app/.claude/settings.local.json',
    'managed/managed-settings.json',
    'managed/managed-settings.d/10.json',
  ]
  for (const file of files) {
    const { at, rules } = createMachine(t)
    write(
      at(file),
      `\ufeff${JSON.stringify({ permissions: { ask: ['Read', 'Bash(feh *)'], allow: ['Bash'] } })}`,
    )
    assert.equal(rules().restrictsRead(at('a.png')), true, file)
    assert.equal(rules().restrictsCommand('feh a.png'), true, file)
    assert.equal(rules().restrictsCommand('mpv a.mp4'), false, file)
  }
})

test('a worktree is bound by the main checkout’s local settings', (t) => {
  const { at, deny, rules } = createMachine(t)
  deny(['Read(/private/**)'], 'app/.claude/settings.local.json')
  write(at('tree/.git'), `gitdir: ${at('app')}/.git/worktrees/tree\n`)
  assert.equal(
    rules({ projectDir: at('tree'), cwd: at('tree') }).restrictsRead(at('tree/private/a.png')),
    true,
  )
})

test('a rule holds through links to the file and in the rule’s own path', (t) => {
  const { at, deny, rules } = createMachine(t)
  deny(['Read(./private/**)', `Read(/${at('alias')}/**)`])
  symlinkSync(write(at('app/private/a.png')), at('app/link.png'))
  symlinkSync(write(at('free.png')), at('app/private/out.png'))
  write(at('vault/a.png'))
  symlinkSync(at('vault'), at('alias'))
  for (const path of ['app/link.png', 'app/private/out.png', 'vault/a.png']) {
    assert.equal(rules().restrictsRead(at(path)), true, path)
  }
  assert.equal(rules().restrictsRead(at('free.png')), false)
})

test('a broken settings file restricts reads but not commands', (t) => {
  const { at, rules } = createMachine(t)
  assert.equal(rules().restrictsRead(at('app/a.png')), false)
  for (const text of ['{"permissions":', 'null', '{"permissions":{"deny":"Read"}}']) {
    write(at(PROJECT), text)
    assert.equal(rules().restrictsRead(at('app/a.png')), true, text)
    assert.equal(rules().restrictsCommand('feh a.png'), false, text)
  }
  write(at(PROJECT), '')
  assert.equal(rules().restrictsRead(at('app/a.png')), false)
  execFileSync('mkfifo', [at('app/.claude/settings.local.json')])
  assert.equal(rules().restrictsRead(at('app/a.png')), true)
})
