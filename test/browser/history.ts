// Long histories, committed in one go by stock git.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import type { TestContext } from 'node:test'
import { encodeRecord } from '../../lib/store/encode-record.ts'
import { hourOf, RECORD_FILE } from '../../lib/store/layout.ts'
import { openTab } from '../support/browser.ts'
import { commentOn, idAt } from '../support/records.ts'
import { createWorld, type World } from '../support/world.ts'
import { connected, type Review } from './page.ts'

const HOUR_MS = 3_600_000
const START = Date.now() - 365 * 24 * HOUR_MS

/** A post without files, `number` hours into the year. Its text makes neighbours differ in height. */
export function oldPost(number: number, fields: object = {}) {
  const time = START + number * HOUR_MS
  const id = idAt('p', time)
  const text = encodeRecord({
    format: 1,
    id,
    kind: 'post',
    time: new Date(time).toISOString(),
    author: 'dev',
    by: 'agent',
    machine: 'other',
    writer: 'other',
    clock: 0,
    project: 'game',
    lane: 'main',
    title: `Take ${number}`,
    tags: [],
    items: [],
    questions: [],
    text: `${'A line about the lighting. '.repeat(4)}\n`.repeat(1 + (number % 7)),
    ...fields,
  })
  return { id, text }
}

export function oldNote(post: { id: string }, number: number) {
  const id = idAt('c', START + HOUR_MS + number)
  return {
    id,
    text: commentOn({ ...post, lane: 'main' }, id, { text: `Note ${number}.`, clock: number + 1 }),
  }
}

function importRecords(world: World, projectId: string, records: { id: string; text: string }[]): void {
  const data = (content: string) => `data ${Buffer.byteLength(content)}\n${content}\n`
  const files = records.map(
    ({ id, text }) => `M 100644 inline ${hourOf(id).join('/')}/${id}/${RECORD_FILE}\n${data(text)}`,
  )
  const commit = `commit refs/dailies/${projectId}/other\ncommitter dev <dev@example.com> 1 +0000\n${data('history')}`
  execFileSync('git', ['--git-dir', join(world.data, 'store.git'), 'fast-import', '--quiet'], {
    env: world.env,
    input: commit + files.join(''),
  })
}

/** A connected tab on a project that has these records, and one new post, "Today". */
export async function reviewHistory(
  t: TestContext,
  records: { id: string; text: string }[],
): Promise<Review> {
  const world = createWorld(t)
  const project = world.project()
  await project.show('Today')
  await project.ok(['stop'])
  importRecords(world, (await project.json(['status'])).project, records)
  const page = await openTab(world, (await project.json(['open'])).url)
  await connected(page)
  return { world, project, page }
}
