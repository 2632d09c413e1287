// Writes an agent-dailies store, an event a second.
import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, extname, join } from 'node:path'
import { idAt } from '../support/records.ts'
import { createWorld, png } from '../support/world.ts'

export const ELSEWHERE = '/home/someone/work/game'
const PREFIXES = { amend: 'e', issue: 's' }

export class Source {
  time = Date.parse('2026-03-01T10:00:00Z')
  path

  constructor(world) {
    this.path = join(world.folder, 'agent-dailies')
  }

  write(name, content, write = writeFileSync) {
    mkdirSync(dirname(join(this.path, name)), { recursive: true })
    write(join(this.path, name), content)
  }

  append(text, machine = 'devbox') {
    this.write(`log/${machine}.jsonl`, text, appendFileSync)
  }

  event(type, fields) {
    this.time += 1000
    const id = idAt(PREFIXES[type] ?? type[0], this.time)
    const event = { type, id, at: new Date(this.time).toISOString(), machine: 'devbox', ...fields }
    this.append(`${JSON.stringify(event)}\n`)
    return event
  }

  blobOf({ sha256, ext }) {
    return `blobs/${sha256.slice(0, 2)}/${sha256}${ext}`
  }

  item(name, bytes = png(), fields = {}) {
    const sha256 = createHash('sha256').update(bytes).digest('hex')
    const item = { id: idAt('i', ++this.time), sha256, ext: extname(name), name, size: bytes.length }
    this.write(this.blobOf(item), bytes)
    return { ...item, source: `${ELSEWHERE}/out/${name}`, ...fields }
  }

  post(title, fields = {}) {
    const place = { project: 'game', lane: 'main', branch: 'main', session: 'old', cwd: ELSEWHERE }
    return this.event('post', { ...place, title, tags: [], items: [this.item('a.png')], ...fields })
  }

  ask(title, fields = {}) {
    const options = ['A', 'B'].map((key, nth) => ({ id: `o${nth + 1}`, key, label: key, items: [] }))
    return this.post(title, { questions: [{ id: 'q1', text: title, items: [], options }], ...fields })
  }

  entry(title, devlog = {}, fields = {}) {
    const whole = { before: [], after: [], commits: [], ...devlog }
    return this.post(title, { kind: 'devlog', devlog: whole, items: [], ...fields })
  }

  comment(post, text, fields = {}) {
    return this.event('comment', { post: post.id, text, by: 'human', ...fields })
  }

  answer(post, choice, fields = {}) {
    return this.event('answer', { post: post.id, question: 'q1', choices: [choice], by: 'human', ...fields })
  }

  deliver({ at }, file = 'old') {
    this.write(`sessions/${file}.json`, JSON.stringify({ delivered: at }))
  }
}

/** A project named as the source's is, with the import run in it. */
export function setUp(t) {
  const world = createWorld(t)
  const [project, source] = [world.project(), new Source(world)]
  const list = () => project.json(['list', '--all', '--limit', '100'])
  return { world, project, source, list, run: () => project.json(['import', source.path]) }
}
