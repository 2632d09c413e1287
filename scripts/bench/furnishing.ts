// What a used store has besides posts: devlog entries, edits, an issue, and sessions that make claims.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { useDataHome } from '../../lib/config/paths.ts'
import { subjectOf } from '../../lib/feed/subjects.ts'
import { BulkAppender } from '../../lib/store/bulk-append.ts'
import { writerId } from '../../lib/store/repository.ts'
import { FORMAT } from '../../schemas/format.ts'
import type { Post } from '../../schemas/records.ts'
import { smallEdits, writeEdits } from './edit-history.ts'
import { idAt, sentence, timeOfPost } from './history.ts'
import type { Store } from './sections.ts'

export const POSTS_PER_ENTRY = 20
const POSTS_PER_SESSION = 1000
export const ISSUE = 'GAME-1'

function entryAt(number: number, time: number): Post {
  const sections = { summary: sentence(`s${number}`, 40), struggle: sentence(`h${number}`, 30) }
  return {
    format: FORMAT,
    id: idAt('p', time),
    kind: 'post',
    time: new Date(time).toISOString(),
    author: 'dev',
    machine: 'bench',
    writer: writerId(),
    by: 'agent',
    clock: 0,
    project: 'game',
    lane: 'main',
    issue: `GAME-${number % 7}`,
    title: sentence(`e${number}`, 5),
    tags: [],
    items: [],
    questions: [],
    text: '',
    devlog: { sections, before: [], after: [], commits: [] },
  }
}

/** One for every twentieth post, from the post numbered `first`. */
export async function writeEntries({ machine, posts, end }: Store, first = 0): Promise<void> {
  useDataHome(machine.data)
  const [{ project }, bulk] = [machine.status(), new BulkAppender()]
  for (let number = first; number < posts; number += POSTS_PER_ENTRY) {
    const entry = entryAt(number, timeOfPost(number, posts, end) + 100)
    bulk.add(project, entry, subjectOf(entry, entry))
  }
  await bulk.finish()
}

export function sessionId(number: number): string {
  const digits = createHash('md5').update(String(number)).digest('hex')
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

function transcriptOf(session: string, cwd: string, time: number): string {
  const output = 'ℹ tests 4\nℹ suites 0\nℹ pass 4\nℹ fail 0\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0'
  const turn = (id: string): [string, unknown][] => [
    ['user', `Mend the cape. ${sentence(id, 12)}`],
    ['assistant', [{ type: 'tool_use', id, name: 'Bash', input: { command: 'npm test' } }]],
    ['user', [{ type: 'tool_result', tool_use_id: id, content: output }]],
    ['assistant', [{ type: 'text', text: 'All tests pass.' }]],
  ]
  return Array.from({ length: 10 }, (_, number) => turn(`${session}-${number}`))
    .flat()
    .map(([type, content], line) => {
      const [uuid, timestamp] = [`${session}-${line}`, new Date(time + line)]
      const message = { id: uuid, role: type, content }
      return `${JSON.stringify({ type, uuid, sessionId: session, timestamp, cwd, message })}\n`
    })
    .join('')
}

/** Once for each store, whichever section asks first. */
export async function furnish(store: Store): Promise<void> {
  const { machine, posts, end } = store
  const folder = join(machine.home, '.claude/projects/game')
  if (existsSync(folder)) return
  mkdirSync(folder, { recursive: true })
  const sessions = Math.max(1, posts / POSTS_PER_SESSION)
  for (let number = 0; number < sessions; number++) {
    const session = sessionId(number)
    const transcript = transcriptOf(session, machine.project, timeOfPost(number, sessions, end))
    writeFileSync(join(folder, `${session}.jsonl`), transcript)
  }
  machine.person(['devlog', 'sweep'])
  await writeEntries(store)
  const edits = smallEdits(20, 5).map((edit) => ({ ...edit, author: machine.env.DAILIES_AUTHOR }))
  await writeEdits(machine.data, machine.status().project, edits)
  machine.person(['issue', ISSUE, '--title', 'Thicker cape', '--description', sentence(ISSUE, 60)])
}
