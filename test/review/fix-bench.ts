// A review with real stages, git and store, whose fixers are functions that edit their copy.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { after } from 'node:test'
import { askAgent } from '../../lib/agents/ask.ts'
import { placeOf } from '../../lib/project/place.ts'
import { runFolder } from '../../lib/stages/journal.ts'
import { beginRun } from '../../lib/stages/open-run.ts'
import { Run } from '../../lib/stages/run.ts'
import { enterWorld } from '../support/agents.ts'
import { World } from '../support/world.ts'

/** One for the whole file, since a process has one store. */
export function sharedWorld() {
  const world = new World({ DAILIES_NO_OPEN: '1' })
  writeFileSync(join(world.home, '.gitconfig'), '[user]\nname = dev\nemail = dev@example.com\n')
  enterWorld(world)
  after(() => world.close())
  return world
}

export const numbered = (name) => Array.from({ length: 12 }, (_, at) => `${name} ${at + 1}\n`).join('')
export const read = ({ path }, name) => readFileSync(join(path, name), 'utf8')

export function edit({ path }, name, from, to) {
  mkdirSync(dirname(join(path, name)), { recursive: true })
  writeFileSync(join(path, name), from === undefined ? to : read({ path }, name).replace(from, to))
}

let projects = 0

/** On the branch `work`, whose one commit adds `changed`. */
export function projectWith(world, changed, unchanged = {}) {
  const project = world.project(`game-${++projects}`)
  for (const files of [unchanged, changed]) {
    if (files === changed) project.git('checkout', '-q', '-b', 'work')
    for (const [name, text] of Object.entries(files)) project.write(name, text)
    project.git('add', '-A')
    project.git('commit', '-q', '--allow-empty', '-m', 'Add files')
  }
  return project
}

export function finding(id, file, more) {
  const words = { title: `Title of <${id}>`, body: 'It is wrong.', quote: '' }
  return { id, file, line: 1, endLine: 1, severity: 'high', reviewers: [], ...words, ...more }
}

export const all = (findings) => ({ accepted: findings.map(({ id }) => id) })

/** `fixer(copy, findingId, prompt)` edits. With `backend`, the real client does. */
export function reviewOf(project, { fixer, backend, workspace, ...options } = {}) {
  const place = placeOf(project.path)
  const run = new Run(beginRun('review', place.projectId, {}), { working() {}, finished() {} })
  const [base, head] = ['main', 'work'].map((name) => project.git('rev-parse', name).trim())
  async function ask({ prompt, schema, access, folder }) {
    if (backend)
      return (await askAgent({ agent: { backend }, prompt, schema, access: { to: access, folder } })).output
    return {
      summary: 'Done.',
      ...(await fixer({ path: folder }, /Title of <(.*?)>/.exec(prompt)?.[1], prompt)),
    }
  }
  const review = {
    id: run.journal.id,
    session: `review-${run.journal.id}`,
    options: { archive: true, timeoutMs: 30_000, ...options },
    place,
    workspace: { root: project.path, folder: project.path, branch: 'work', base, head, ...workspace },
    folder: runFolder(run.journal.id),
    round: 1,
    signal: new AbortController().signal,
    said: [],
    say: (line) => review.said.push(line),
    stage: (name, job) => run.stage(name, (stage) => job({ ...stage, ask }), { round: review.round }),
  }
  return review
}
