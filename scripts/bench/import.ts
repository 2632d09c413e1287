// `dailies import` of a year in one project, into an empty store of its own.
import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { encodePng } from '../../lib/demo/render.ts'
import { idAt, sentence, timeOfPost } from './history.ts'
import { Machine } from './machine.ts'
import { timed, type Figure } from './measure.ts'

const POSTS_PER_SESSION = 20
const PICTURE = encodePng(64, 36, (x, y) => [x * 4, y * 7, 90])

/** Bytes after a PNG's end make each file another. */
function writeItem(folder: string, cwd: string, time: number, name: string): { id: string } {
  const bytes = Buffer.concat([PICTURE, Buffer.from(String(time))])
  const sha256 = createHash('sha256').update(bytes).digest('hex')
  mkdirSync(join(folder, 'blobs', sha256.slice(0, 2)), { recursive: true })
  writeFileSync(join(folder, 'blobs', sha256.slice(0, 2), `${sha256}.png`), bytes)
  const described = { sha256, ext: '.png', name, size: bytes.length, source: `${cwd}/out/${name}` }
  return { id: idAt('i', time), ...described }
}

/** Each post has a file of its own. One in ten asks and is answered, and three in ten get a note. All was delivered. */
export function generateSource(folder: string, cwd: string, posts: number): void {
  const end = Date.now() - 60_000
  for (const name of ['log', 'sessions']) mkdirSync(join(folder, name), { recursive: true })
  for (let number = 0; number < posts; number++) {
    const [time, sitting] = [timeOfPost(number, posts, end), Math.floor(number / POSTS_PER_SESSION)]
    const [session, issue] = [`old-${sitting}`, `GAME-${Math.floor(sitting / 8)}`]
    const event = (type: string, at: number, fields: object): string =>
      `${JSON.stringify({ type, id: idAt(type.charAt(0), at), at: new Date(at), machine: 'bench', ...fields })}\n`
    const [asks, title] = [number % 10 === 0, `${sentence(`t${number}`, 4)} ${number}`]
    const items = (asks ? [0, 1] : [0]).map((nth) =>
      writeItem(folder, cwd, time + nth, `${sentence(`f${number}`, 1)}-${nth}.png`),
    )
    const options = items.map(({ id }, nth) => ({ id: `o${nth + 1}`, key: 'AB'.charAt(nth), items: [id] }))
    const questions = asks ? [{ id: 'q1', text: title, items: [], options }] : undefined
    const place = { project: 'game', lane: issue.toLowerCase(), issue, session, cwd }
    const said = { post: idAt('p', time), by: 'human' }
    let lines = event('post', time, {
      ...place,
      title,
      note: sentence(`n${number}`, 10),
      tags: [],
      items,
      questions,
    })
    if (asks) lines += event('answer', time + 10, { ...said, question: 'q1', choices: ['o2'] })
    else if (number % 3 === 0)
      lines += event('comment', time + 10, { ...said, text: sentence(`c${number}`, 8) })
    appendFileSync(join(folder, 'log/bench.jsonl'), lines)
    if (number % POSTS_PER_SESSION === 0)
      writeFileSync(join(folder, 'sessions', `${session}.json`), JSON.stringify({ delivered: new Date(end) }))
  }
}

export function* measureImport(posts: number): Generator<Figure> {
  const machine = new Machine()
  try {
    const source = join(machine.home, 'agent-dailies')
    generateSource(source, machine.project, posts)
    const seconds = (args: string[], expected: RegExp): number =>
      timed(() => machine.agent(args, expected)) / 1000
    yield {
      what: 'Importing them all, with the index',
      unit: 's',
      value: seconds(['import', source], new RegExp(`^Imported ${posts} posts`)),
      budget: 60,
    }
    yield { what: 'The first list after that', unit: 's', value: seconds(['list', '--all'], /^p_/) }
    yield { what: 'Importing them again', unit: 's', value: seconds(['import', source], /^Nothing new/) }
  } finally {
    machine.close()
  }
}
