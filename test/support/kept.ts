// Transcripts as Claude Code writes them, and what stock git finds of them in the store.
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'

export const user = (content, more = {}) => ({ type: 'user', message: { role: 'user', content }, ...more })
export const assistant = (...content) => ({ type: 'assistant', message: { role: 'assistant', content } })
export const says = (text) => assistant({ type: 'text', text })
export const calls = (id, name, input) => assistant({ type: 'tool_use', id, name, input })
export const gives = (id, content, toolUseResult = { stdout: content }) =>
  user([{ type: 'tool_result', tool_use_id: id, content }], { toolUseResult })

export class ClientSession {
  constructor(project, id = randomUUID(), cwd = project.path) {
    Object.assign(this, { project, id, cwd })
    this.folder = join(project.world.home, '.claude/projects', cwd.replace(/\W/g, '-'))
    this.path = join(this.folder, `${id}.jsonl`)
  }

  linesOf(records) {
    const common = {
      cwd: this.cwd,
      sessionId: this.id,
      gitBranch: 'main',
      timestamp: new Date().toISOString(),
    }
    return records
      .map((record) => `${JSON.stringify({ uuid: randomUUID(), ...common, ...record })}\n`)
      .join('')
  }

  append(text, path = this.path) {
    mkdirSync(dirname(path), { recursive: true })
    appendFileSync(path, text)
    return this
  }

  add(...records) {
    return this.append(this.linesOf(records))
  }

  keep(event = 'Stop') {
    return this.project.record(event, this.id, { transcript_path: this.path })
  }

  /** Of its latest edition. */
  kept(file = 'main') {
    const parts = partsIn(this.project.world).filter((part) => part.session === this.id && part.file === file)
    const edition = Math.max(...parts.map((part) => part.edition))
    return parts
      .filter((part) => part.edition === edition)
      .toSorted((a, b) => a.start - b.start)
      .map(({ content }) => content ?? '')
      .join('')
  }
}

function blobOf(world, oid) {
  const args = ['--git-dir', join(world.data, 'store.git'), 'cat-file', 'blob', oid]
  return execFileSync('git', args, { env: world.env, maxBuffer: 2 ** 28 })
}

/** Each part's fields, with its `project` and its `content`. */
export function partsIn(world) {
  const refs = world
    .storeGit('for-each-ref', '--format=%(refname)', 'refs/sessions')
    .split('\n')
    .filter(Boolean)
  return refs.flatMap((ref) => {
    const files = [...world.storeGit('ls-tree', '-r', ref).matchAll(/(\w+)\t(.*\/t_\w+)\/(.*)/g)]
    const contents = new Map(
      files.flatMap(([, oid, folder, name]) => (name === 'record.md' ? [] : [[folder, oid]])),
    )
    return files
      .filter((match) => match[3] === 'record.md')
      .map(([, oid, folder]) => {
        const fields = [...String(blobOf(world, oid)).matchAll(/^(\w+): (.*)/gm)]
        const content = contents.has(folder) ? String(blobOf(world, contents.get(folder))) : undefined
        const part = Object.fromEntries(fields.map(([, key, value]) => [key, JSON.parse(value)]))
        return Object.assign(part, { project: ref.split('/')[2], content })
      })
  })
}

/** Every object, reachable or not. */
export function everythingIn(world) {
  const args = ['--git-dir', join(world.data, 'store.git'), 'cat-file', '--batch-all-objects', '--batch']
  return String(execFileSync('git', args, { env: world.env, maxBuffer: 2 ** 28 }))
}
