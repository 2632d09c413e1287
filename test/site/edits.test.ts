import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { postOfEdit } from '../../schemas/site-edits.ts'
import { writeEdits } from '../../scripts/bench/edit-history.ts'
import { diffRows } from '../../viewer/compare/text/diff-rows.ts'
import { connectTab } from '../support/tab.ts'
import { createWorld } from '../support/world.ts'
import { seeded } from '../support/seeded.ts'

async function tabOn(t, edits, { fetched = false } = {}) {
  const world = createWorld(t)
  const project = world.project()
  const { project: projectId } = await project.json(['status'])
  const ids = await writeEdits(world.data, projectId, edits)
  if (fetched) {
    const own = world.storeGit('for-each-ref', '--format=%(refname)', 'refs/sessions').trim()
    world.storeGit('update-ref', `refs/peer-sessions/origin/${projectId}/other`, own)
    world.storeGit('update-ref', '-d', own)
  }
  return { world, project, projectId, ids, tab: await connectTab(world, (await project.json(['open'])).url) }
}

const noteOn = (projectId, edit, fields = {}) => ({
  type: 'comment',
  key: 'the-first-send',
  projectId,
  post: postOfEdit(edit),
  text: 'Why?',
  ...fields,
})

test('a side is served as inert text, and only under its own signature', async (t) => {
  const page = '<script>alert(1)</script>'
  const { tab, ids } = await tabOn(t, [
    { path: '.env', form: 'secret', after: {} },
    { path: 'a.html', is: page, form: 'image', mime: 'text/html' },
  ])
  const [html, secret] = (await tab.data('changes/all/0')).rows.map(
    ({ edit }) => `${tab.origin}/${edit.sides}after`,
  )
  const response = await fetch(html)
  assert.equal(await response.text(), page)
  assert.match(response.headers.get('content-type'), /^text\/plain/)
  assert.match(response.headers.get('content-security-policy'), /^sandbox;/)
  assert.equal((await fetch(secret)).status, 404)
  assert.equal((await fetch(html.replace(ids[1], ids[0]))).status, 401)
})

test('a refused note on an edit stores nothing, and a long quote reaches the agent cut short', async (t) => {
  const { world, project, projectId, ids, tab } = await tabOn(t, [{ path: 'a.ts', is: 'a' }])
  assert.equal((await tab.send(noteOn(projectId, ids[0], { text: ' ' }))).type, 'refused')
  assert.deepEqual(world.subjects(), ['edit: a.ts'])

  const anchor = { type: 'lines', side: 'after', from: 1, to: 90, quote: '\u001b[2Jx\n'.repeat(20) }
  const note = noteOn(projectId, ids[0], { anchor })
  for (const message of [note, note]) assert.equal((await tab.send(message)).post.comments.length, 1)
  const lines = (await project.ok(['feedback'])).split('\n').filter((line) => line.startsWith('  > '))
  assert.deepEqual(lines, [...Array(8).fill('  > \\u001b[2Jx'), '  > …'])
  assert.equal((await tab.data('overview')).projects[0].posts, 0)

  await project.ok(['remove', '--session', 'earlier-session', '--yes'])
  assert.equal(await tab.data(`post/${note.post}`), null)
})

test('an edit from another machine takes no note and opens no editor', async (t) => {
  const { projectId, ids, tab } = await tabOn(t, [{ path: '../outside.txt', is: 'a' }], { fetched: true })
  for (const message of [
    noteOn(projectId, ids[0]),
    { type: 'editor', key: 'another-key', projectId, edit: ids[0], line: 1 },
  ])
    assert.match((await tab.send(message)).message, /another machine/)
})

test('a diff holds every line of both sides in order, however many changed', () => {
  const text = fc.array(fc.nat(900).map(String), { maxLength: 700, size: 'max' })
  const holds = (before, after) => {
    const { rows } = diffRows(before, after)
    const sides = [0, 1].map((side) => rows.flatMap(({ lines }) => lines[side]?.text ?? []))
    assert.deepEqual(sides, [before, after])
    assert.ok(rows.every(({ changed, lines }) => changed || lines[0].text === lines[1].text))
  }
  fc.assert(fc.property(text, text, holds), seeded(6, 20))
})
