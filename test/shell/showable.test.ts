import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { isShowable, type Places } from '../../lib/shell/showable.ts'
import { createFolder, write } from './fixtures.ts'

function createMachine(t: TestContext) {
  const root = createFolder(t)
  const at = (path: string): string => `${root}/${path}`
  const places = {
    projectRoots: [at('home/app')],
    tempDirs: [at('tmp')],
    home: at('home'),
    dataHome: at('tmp/data'),
  }
  const shows = (path: string, changes: Partial<Places> = {}): boolean =>
    isShowable(at(path), { ...places, ...changes })
  const showsNew = (path: string, changes: Partial<Places> = {}): boolean => {
    write(at(path))
    return shows(path, changes)
  }
  return { at, shows, showsNew }
}

test('ordinary project files are showable', (t) => {
  const { showsNew } = createMachine(t)
  const names = [
    'a.png',
    'docs/plan.md',
    'token-icon.png',
    'keyframe.png',
    'tokenizer.ts',
    'environment.glb',
    '.playwright-mcp/shot.png',
  ]
  for (const name of names) assert.equal(showsNew(`home/app/${name}`), true, name)
})

test('secrets and hidden data are not', (t) => {
  const { showsNew } = createMachine(t)
  const names =
    `.env .ENV.local prod.env id_ed25519 tls.key site.PEM release.jks credentials.json client_secret_1.json
    github-token.txt apiKey.txt .npmrc .netrc terraform.tfstate.backup prod.tfvars .git/config .git/a.png .ssh/a.png
    .aws/config Secrets/a.png .mcp.json .cache/report.html`.split(/\s+/)
  for (const name of names) assert.equal(showsNew(`home/app/${name}`), false, name)
})

test('a private key is recognised under any name', (t) => {
  const { at, shows } = createMachine(t)
  write(at('tmp/a.png'), `{"key": "${['-----BEGIN', 'OPENSSH PRIVATE', 'KEY-----'].join(' ')}`)
  assert.equal(shows('tmp/a.png'), false)
})

test('only the project and the temp folder count', (t) => {
  const { showsNew } = createMachine(t)
  assert.equal(showsNew('tmp/a.png'), true)
  for (const path of ['home/a.png', 'home/app-secret/a.png', 'tmp/data/a.png'])
    assert.equal(showsNew(path), false, path)
})

test('a root at or above the home folder opens nothing in it', (t) => {
  const { at, showsNew } = createMachine(t)
  assert.equal(showsNew('home/a.png', { projectRoots: [at('home'), at(''), '/'] }), false)
  assert.equal(showsNew('home/a.png', { tempDirs: [at('')] }), false)
  assert.equal(showsNew('home/app/a.png', { tempDirs: [at('')] }), true)
  assert.equal(showsNew('beside/a.png', { tempDirs: [at('')] }), true)
  assert.equal(showsNew('home/tmp/a.png', { tempDirs: [at('home/tmp')] }), true)
})

test('a project may itself lie under a hidden folder', (t) => {
  const { at, showsNew } = createMachine(t)
  const projectRoots = [at('home/app'), at('home/app/.claude/worktrees/x')]
  assert.equal(showsNew('home/app/.claude/worktrees/x/plan.md', { projectRoots }), true)
})

test('links are judged at both ends, and resolved as the kernel does', (t) => {
  const { at, shows } = createMachine(t)
  for (const path of ['home/app/a.png', 'home/app/.env', 'home/a.png', 'home/photos/b.png']) write(at(path))
  const links = {
    'fine.png': 'a.png',
    'leak.png': '.env',
    'out.png': '../a.png',
    'x.env': 'a.png',
    photos: '../photos',
    loop: 'loop',
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(at('home/app'), name))
  symlinkSync(at('home/app'), at('alias'))
  assert.equal(shows('home/app/fine.png'), true)
  assert.equal(shows('home/app/a.png', { projectRoots: [at('alias')] }), true)
  for (const name of ['leak.png', 'out.png', 'x.env', 'photos/../a.png', 'loop']) {
    assert.equal(shows(`home/app/${name}`), false, name)
  }
})

test('a FIFO, a folder and a missing file are refused without blocking', (t) => {
  const { at, shows } = createMachine(t)
  write(at('tmp/folder/a.png'))
  execFileSync('mkfifo', [at('tmp/pipe.png')])
  for (const name of ['pipe.png', 'folder', 'missing.png', 'a\0.png'])
    assert.equal(shows(`tmp/${name}`), false, name)
})
