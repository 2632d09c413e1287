// A little of everything that a store can hold, made through the built program. A new kind of record gets a step here.
import { postOfEdit } from '../../schemas/site-edits.ts'
import { Source } from '../import/source.ts'
import { answerReading } from '../review/scripted.ts'
import { installAgent } from '../support/agents.ts'
import { calls, ClientSession, gives, says, user } from '../support/kept.ts'
import { connectTab } from '../support/tab.ts'
import { png, type Project } from '../support/world.ts'

export const SESSION = '5f0c2abb-4ff8-4cb2-9998-198742a14f8f'
const AGENT = { session: SESSION }
/** Stands for the project's folder in transcripts. */
const FOLDER = '/projects/game'
const [BLUE, GREEN] = [png(64, 48, [40, 40, 200]), png(64, 48, [40, 200, 40])]

async function send(project: Project, ...messages: object[]): Promise<void> {
  const tab = await connectTab(project.world, (await project.json(['open'])).url)
  for (const message of messages) {
    const reply = await tab.send({ key: crypto.randomUUID(), ...message })
    if (reply.type !== 'stored') throw new Error(JSON.stringify(reply))
  }
}

/** First, since a prune takes every earlier version, session and edit. */
export async function pruneAndRemove(project: Project): Promise<void> {
  for (const content of [png(), BLUE]) await project.ok(['show', project.write('draft.png', content)], AGENT)
  await project.ok(['prune', '--older-than', '0s', '--yes'])
  const regretted = new ClientSession(project, undefined, FOLDER)
  await project.show('Removed', { session: regretted.id })
  await regretted.add(user('Forget this')).keep()
  await project.ok(['remove', '--session', regretted.id, '--yes'])
}

export async function askAndAnswer(project: Project): Promise<void> {
  const { id } = await project.ask('Which cape?', AGENT)
  await project.ok(['answer', id, 'A'])
  await project.ok(['answer', id, 'B', '--question', '1', '--note', 'もう少し warmer'])
  await project.ok(['wait', id], AGENT)
}

export async function pointAtFiles(project: Project): Promise<void> {
  project.write('cape.png')
  project.write('plan.md', '# Plan\n\nDye the cape.\n')
  project.write('site/index.html', '<link rel="stylesheet" href="page.css"><h1>Cape</h1>')
  project.write('site/page.css', 'h1 { color: red }')
  project.write('chunked.bin', Buffer.alloc(9 * 2 ** 20, '\0cape'))
  const files = ['cape.png', 'plan.md', 'site', 'chunked.bin']
  const { post } = await project.json(
    ['show', ...files, '-t', 'Cape', '--tag', 'art', '--issue', 'GAME-12'],
    AGENT,
  )
  const on = { projectId: post.projectId, post: post.id }
  const [picture, plan, site] = post.items.map(({ id }: { id: string }) => ({
    type: 'comment',
    ...on,
    item: id,
  }))
  const box = { type: 'picture', size: [64, 48], shapes: [{ type: 'box', at: [4, 4], size: [20, 10] }] }
  const pictures = { still: BLUE.toString('base64'), references: [GREEN.toString('base64')] }
  await send(
    project,
    { ...picture, text: 'Too bright', anchor: box, ...pictures },
    { ...plan, text: 'Which dye?', anchor: { type: 'lines', from: 3, to: 3, quote: 'Dye the cape.' } },
    {
      ...site,
      text: 'Larger',
      anchor: { type: 'element', selector: 'h1', text: 'Cape', viewport: [800, 600] },
    },
  )
  const [bright, dye, larger] = (await project.json(['feedback', post.id])).history.toSorted(
    (a: { at: string }, b: { at: string }) => a.at.localeCompare(b.at),
  )
  await send(
    project,
    { type: 'amend', ...on, note: dye.id, action: 'edit', text: 'Which red?' },
    { type: 'amend', ...on, note: larger.id, action: 'withdraw', text: '' },
  )
  await project.ok(['reply', dye.id, 'Madder'], AGENT)
  project.write('cape.png', GREEN)
  await project.ok(['show', 'cape.png', '--issue', 'GAME-12', '--resolves', bright.id], AGENT)

  const frames = [png(), BLUE].map((frame, nth) => project.write(`walk-${nth + 1}.png`, frame))
  const clip = (await project.json(['show', ...frames, '--fps', '2', '-t', 'Walk'], AGENT)).post
  const anchor = { ...box, type: 'frame', frame: 1, time: 0.5 }
  await send(project, { ...picture, post: clip.id, item: clip.items[0].id, text: 'It slides', anchor })
}

export async function keepDevlog(project: Project): Promise<void> {
  await project.ok(['issue', 'GAME-12', '--title', 'A thicker cape', '--status', 'Started'])
  const add = async (...args: string[]): Promise<string> =>
    /p_\w{14}/.exec(await project.ok(['devlog', 'add', '--commits', 'none', ...args], AGENT))![0]
  const sides = ['--before', 'a.png', '--after', 'b.png']
  const entry = await add('-t', 'A red cape', '-s', 'It reads at a distance', '--issue', 'GAME-12', ...sides)
  await project.ok(['devlog', 'edit', entry, '-t', 'A green cape', '--after', 'cape.png', '--reason', 'Dyed'])
  await project.ok(['devlog', 'retract', await add('-t', 'A hat', '-s', 'Tall'), '--reason', 'Reverted'])
}

export async function editAndClaim(project: Project): Promise<void> {
  project.git('add', '.')
  project.git('commit', '-qm', 'Add the art')
  await project.record('SessionStart', SESSION, { source: 'startup' })
  await project.edit(SESSION, 'sum.js', 'export const sum = (a, b) => a + b\n')
  await project.shell(SESSION, "echo 'export const sum = (a, b) => a - b' > sum.js")
  const [edit] = await project.json(['changes'])
  const { project: projectId } = await project.json(['status'])
  const anchor = { type: 'lines', from: 1, to: 1, quote: 'a - b', side: 'after' }
  await send(project, { type: 'comment', projectId, post: postOfEdit(edit.id), text: 'Why minus?', anchor })

  const session = new ClientSession(project, SESSION, FOLDER)
  await session.add(user('Add a sum'), calls('run', 'Bash', { command: 'pytest' })).keep()
  await session.add(gives('run', '=== 1 failed, 2 passed in 0.10s ==='), says('All tests pass.')).keep()
  await project.ok(['label', SESSION, '--mixed', 'Kept the cape'])
}

export async function review(project: Project): Promise<void> {
  const finding = {
    file: 'sum.js',
    line: 1,
    quote: 'export const sum = (a, b) => a - b',
    title: 'It subtracts',
  }
  await installAgent(project, 'claude', (_: string, { all }: { all: string }) =>
    answerReading(all, { findings: [finding] }),
  )
  project.git('checkout', '-qb', 'sum')
  await project.ok(['review', '--review', '--shallow'])
  project.git('checkout', '-q', 'main')
}

export async function importAndJoin(project: Project): Promise<void> {
  const source = new Source(project.world)
  const post = source.post('Imported', { project: 'old-game' })
  source.event('verdict', { post: post.id, item: post.items[0].id, verdict: 'adopted', by: 'human' })
  await project.ok(['import', source.path])
  await project.ok(['join', 'old-game', '--yes'])
}
