// One post with very many files, and one with very many notes. Each has a store of its own.
import { randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser } from 'playwright-core'
import { useDataHome } from '../../lib/config/paths.ts'
import { readThread } from '../../lib/feed/queries.ts'
import { inThread } from '../../lib/feed/respond.ts'
import { route } from '../../lib/handoff/routing.ts'
import { signature } from '../../lib/store/append.ts'
import { BulkAppender } from '../../lib/store/bulk-append.ts'
import type { Comment } from '../../schemas/records.ts'
import { sentence } from './history.ts'
import { onNewMachine, type Machine } from './machine.ts'
import { atTwoSizes, inStartUps, timed, type Figure } from './measure.ts'
import { pictureOf, Tab } from './tab.ts'

export function measureManyFiles(browser: Browser): AsyncGenerator<Figure> {
  return atTwoSizes(200, (files) =>
    onNewMachine(async function* (machine) {
      const at = '200 pictures in a post:'
      mkdirSync(join(machine.project, 'out'))
      const names = Array.from({ length: files }, (_, number) => `out/take-${number}-of-many.png`)
      const picture = readFileSync(join(machine.project, machine.newPicture()))
      let id = ''
      yield inStartUps(machine, `${at} \`show\``, undefined, () => {
        // Bytes after a PNG's end make each file another.
        for (const name of names)
          writeFileSync(join(machine.project, name), Buffer.concat([picture, randomBytes(8)]))
        return timed(() => ({ id } = machine.post(['show', ...names])))
      })
      yield inStartUps(machine, `${at} \`context\``, undefined, () =>
        timed(() => machine.agent(['context'], /take-1-of-many/)),
      )
      yield inStartUps(machine, `${at} \`comment\``, undefined, () =>
        timed(() => machine.person(['comment', id, 'Too dark'], /Queued/)),
      )
      const tab = await Tab.signedIn(machine, browser)
      yield inStartUps(machine, `${at} open → painted`, undefined, () => tab.open('/', pictureOf(id)))
      await tab.close()
    }),
  )
}

/** As if the person had written them while the agent was busy. */
async function queueNotes(machine: Machine, post: string, count: number): Promise<void> {
  useDataHome(machine.data)
  const thread = await readThread(machine.status().project, post)
  if (!thread) throw new Error('The post is not in the store.')
  const [bulk, start, [item]] = [new BulkAppender(), Date.now() - count, thread.post.items]
  const notes = Array.from({ length: count }, (_, number): Comment => ({
    ...signature('comment', start + number),
    ...inThread(thread),
    author: 'dev',
    by: 'human',
    clock: number + 1,
    item: item?.id,
    series: item?.series,
    anchor: {
      type: 'picture',
      size: [400, 256],
      shapes: [{ type: 'point', at: [number % 397, number % 251] }],
    },
    text: sentence(`c${number}`, 8),
  }))
  for (const note of notes) bulk.add(thread.projectId, note, `comment: ${note.text}`)
  await bulk.finish()
  route(thread, notes)
}

export function measureManyNotes(browser: Browser): AsyncGenerator<Figure> {
  return atTwoSizes(1000, (notes) =>
    onNewMachine(async function* (machine) {
      const row = (what: string, sample: () => number | Promise<number>): Promise<Figure> =>
        inStartUps(machine, `1,000 notes on a post: ${what}`, undefined, sample)
      const { id } = machine.post(['show', machine.newPicture()])
      await queueNotes(machine, id, notes)
      const comment = (): string => machine.person(['comment', id, 'Too dark'], /Queued/)
      yield row('`comment`', () => timed(comment))
      yield row('`feedback`', () => timed(() => machine.agent(['feedback'], /Too dark/)))
      yield row('`feedback POST`', () => timed(() => machine.agent(['feedback', id], /Too dark/)))
      yield row('`context`', () => timed(() => machine.agent(['context'], /a\.png/)))
      const value = timed(() => machine.hook('UserPromptSubmit', /Feedback from/))
      yield { what: '1,000 notes on a post: a prompt, with all of them waiting', unit: 'ms', value }
      while (machine.status().queued > 0) machine.agent(['watch', '--timeout', '1s'])
      yield row('a prompt, handing over one more', () => {
        comment()
        return timed(() => machine.hook('UserPromptSubmit', /Too dark/))
      })
      const tab = await Tab.signedIn(machine, browser)
      yield row('open → painted', () => tab.open('/', `#${id}:has(.note) img`))
      yield row('`show` of the next version', () => {
        const picture = machine.newPicture()
        return timed(() => machine.agent(['show', picture], /Still open/))
      })
      await tab.close()
    }),
  )
}
