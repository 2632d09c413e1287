// A year of history in one project, which is the worst case for its index. Written by git fast-import.
import { createHash } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { useDataHome } from '../../lib/config/paths.ts'
import { encodePng } from '../../lib/demo/render.ts'
import { endSession, startSession } from '../../lib/handoff/sessions.ts'
import { BulkAppender, type BulkFiles } from '../../lib/store/bulk-append.ts'
import { writeObject } from '../../lib/store/write-object.ts'
import { ensureStore, writerId } from '../../lib/store/repository.ts'
import { FORMAT } from '../../schemas/format.ts'
import type { AnyRecord, Item, Post } from '../../schemas/records.ts'
import type { Machine } from './machine.ts'
import { placeOf } from '../../lib/project/place.ts'
import { groupsOf } from '../../lib/feed/filing.ts'
import { seriesForPath } from '../../lib/feed/versions.ts'

const YEAR_MS = 365 * 86_400_000
const OLD_SESSIONS = 500
const IGNORED_FILES = 100_000
const WORDS =
  'cape hem boss lantern harbour shadow walk cycle rim light fog menu icon gravel 照明 マント 影 歩行 港口 阴影'.split(
    ' ',
  )
const PICTURES = [0, 1, 2, 3].map((shade) =>
  encodePng(640, 360, (x, y) => [x / 4 + shade * 20, y / 2, 90 + shade * 40]),
)
const HASHES = PICTURES.map((picture) => createHash('sha256').update(picture).digest('hex'))

/** Repeatable, and without a pattern that an index could gain from. */
function dice(seed: string): number {
  return createHash('md5').update(seed).digest().readUInt32BE()
}

export function sentence(seed: string, length: number): string {
  return Array.from({ length }, (_, index) => WORDS[dice(`${seed} ${index}`) % WORDS.length]).join(' ')
}

export function idAt(prefix: string, time: number): string {
  return `${prefix}_${time.toString(36)}${(dice(prefix + time) % 2 ** 24).toString(16).padStart(6, '0')}`
}

/** A post; one in ten asks, and one in three gets a note. One in a hundred of those is never answered or read. */
function* threadAt(number: number, time: number, writer: string): Generator<AnyRecord> {
  const sitting = Math.floor(number / 20)
  const issue = sitting % 3 === 0 ? undefined : `GAME-${Math.floor(sitting / 8)}`
  const place = { session: `old-${sitting}`, lane: issue?.toLowerCase() ?? 'main' }
  const signed = {
    format: FORMAT,
    time: new Date(time).toISOString(),
    author: 'dev',
    machine: 'bench',
    writer,
    ...place,
  } as const
  const asks = number % 10 === 0
  const items = (asks ? [0, 1] : [number % 4]).map((shade): Item => {
    const [name, size, sha256] = [
      `${sentence(`f${number}`, 1)}-${shade}.png`,
      PICTURES[shade]?.length ?? 0,
      HASHES[shade] ?? '',
    ]
    return {
      id: idAt('i', time + shade),
      name,
      entry: name,
      source: `out/${name}`,
      series: seriesForPath(groupsOf({ issue, lane: place.lane })[0] ?? '', `out/${name}`),
      sha256,
      size,
      kind: 'image',
      mime: 'image/png',
      width: 640,
      height: 360,
    }
  })
  const title = `${sentence(`t${number}`, 4)} ${number}`
  const options = items.map(({ id }, index) => ({
    id: `o${index + 1}`,
    key: 'AB'.charAt(index),
    items: [id],
  }))
  const questions = asks ? [{ id: 'q1', text: title, items: [], options }] : []
  const post: Post = {
    ...signed,
    id: idAt('p', time),
    kind: 'post',
    by: 'agent',
    clock: 0,
    project: 'game',
    issue,
    title,
    tags: [],
    items,
    questions,
    text: sentence(`n${number}`, 10),
  }
  yield post

  const neglected = dice(`neglect ${number}`) % 100 === 0
  if (asks ? neglected : number % 3 !== 0) return
  const said = { ...signed, about: post.id, by: 'human', clock: 1 } as const
  const id = idAt(asks ? 'a' : 'c', time + 10)
  yield asks
    ? { ...said, id, kind: 'answer', question: 'q1', choices: ['o2'], text: '' }
    : { ...said, id, kind: 'comment', series: items[0]?.series, text: sentence(`c${number}`, 8) }
  if (!neglected || !issue)
    yield {
      ...said,
      id: idAt('d', time + 20),
      kind: 'receipt',
      by: 'agent',
      clock: 2,
      feedback: [id],
      route: 'wake',
      text: '',
    }
}

export const timeOfPost = (number: number, posts: number, end: number): number =>
  end - YEAR_MS + Math.floor((YEAR_MS * number) / posts)

/** The posts' threads, numbered from `first`, each at the time that `timeOf` gives it. */
export async function writeHistory(
  projectOf: (number: number) => string,
  posts: number,
  timeOf: (number: number) => number,
  first = 0,
): Promise<void> {
  const [bulk, writer] = [new BulkAppender(), writerId()]
  const blobs = await Promise.all(PICTURES.map((picture) => writeObject('blob', picture)))
  for (let number = first; number < posts; number++) {
    for (const record of threadAt(number, timeOf(number), writer)) {
      const files: BulkFiles = new Map()
      for (const { sha256, entry } of record.kind === 'post' ? record.items : [])
        files.set(entry, { oid: blobs[HASHES.indexOf(sha256)] ?? '', isTree: false })
      bulk.add(projectOf(number), record, `${record.kind}: ${record.text}`, files)
    }
    if (bulk.isFull) await bulk.send()
  }
  await bulk.finish()
}

export function middlePostOf({ posts, end }: { posts: number; end: number }): string {
  return idAt('p', timeOfPost(Math.floor(posts / 2), posts, end))
}

export async function generateHistory(machine: Machine, posts: number, end: number): Promise<void> {
  useDataHome(machine.data)
  const { project } = machine.status()
  ensureStore()
  await writeHistory(
    () => project,
    posts,
    (number) => timeOfPost(number, posts, end),
  )

  for (let session = 0; session < OLD_SESSIONS; session++)
    endSession(startSession(`old-${session}`, placeOf(machine.project)).id)
  writeFileSync(join(machine.project, '.gitignore'), 'build/\n')
  for (let file = 0; file < Math.min(posts, IGNORED_FILES); file++) {
    const folder = join(machine.project, 'build', String(Math.floor(file / 500)))
    if (file % 500 === 0) mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, String(file)), '')
  }
}
