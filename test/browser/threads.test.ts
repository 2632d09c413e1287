import assert from 'node:assert/strict'
import { test } from 'node:test'
import sharp from 'sharp'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import { chooseTool, drag, enlarge, sendNote } from './drawing-page.ts'
import {
  AGENT,
  fileNamed,
  noteField,
  postTitled,
  reaches,
  restartWatcher,
  showFiles,
  startReview,
  stopWatcher,
  stored,
  typeAndSend,
} from './page.ts'

const noteSaying = (within, text) => within.locator('.note', { hasText: text })
const press = (within, name) => within.getByRole('button', { name, exact: true }).click()
const heard = (project) => project.ok(['watch'], AGENT)

function givePicture(field, how, bytes) {
  return field.evaluate(
    (node, [type, numbers]) => {
      const data = new DataTransfer()
      data.items.add(new File([new Uint8Array(numbers)], 'ref.png', { type: 'image/png' }))
      const event = new Event(type, { bubbles: true, cancelable: true })
      node.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }))
    },
    [how, [...bytes]],
  )
}

test(
  'a note is edited, resolved, reopened and withdrawn, and the agent hears of it',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t)
    await project.show('Cape', AGENT)
    await noteField(page).fill('Too drak')
    await page.keyboard.press('Shift+Enter')
    await page.keyboard.type('and flat')
    await page.keyboard.press('Enter')
    assert.match(await heard(project), /Note: Too drak\n {2}and flat/)

    await press(page, 'Edit')
    const editField = page.getByRole('textbox', { name: 'Edit this note' })
    await editField.fill('Second thoughts')
    await editField.press('Escape')
    assert.equal(await editField.inputValue(), 'Second thoughts')
    await press(page, 'Discard the edit')
    await press(page, 'Edit')
    await editField.press('Escape')
    await press(page, 'Edit')
    await editField.fill('')
    await editField.fill('Too d')
    const second = await page.context().newPage()
    await second.goto(page.url())
    await typeAndSend(second.getByRole('textbox', { name: 'Edit this note' }), 'Too dark')
    await editField.waitFor({ state: 'detached' })
    await second.close()
    assert.match(await heard(project), /Edited note: Too dark/)
    const note = noteSaying(page, 'Too dark')
    await note.getByText('edited').waitFor()
    await press(note, 'Resolve')
    await press(note, 'Reopen')
    assert.match(await heard(project), /Reopened note: Too dark/)
    await press(note, 'Withdraw')
    await press(note, 'Withdraw for good?')
    assert.match(await heard(project), /Withdrawn/)
    await note.waitFor({ state: 'detached' })
  },
)

test(
  'notes on several posts are held, survive a reload, and arrive as one review',
  withBrowser,
  async (t) => {
    const { world, project, page } = await startReview(t)
    for (const title of ['Cape', 'Boots']) await project.show(title, AGENT)
    await noteField(postTitled(page, 'Boots')).fill('Too tall')
    await page.keyboard.press('Control+Enter')
    for (const text of ['Too red', 'a slip']) await typeAndSend(noteField(postTitled(page, 'Cape')), text)
    await page.reload()
    await reaches(page, 'Too tall', 'In your review')
    await press(page.locator('.remark', { hasText: 'a slip' }), 'Take back to edit')
    assert.equal(await noteField(postTitled(page, 'Cape')).inputValue(), 'a slip')
    await press(postTitled(page, 'Boots'), 'OK')
    assert.deepEqual(stored(world, 'comment'), [])

    const watching = heard(project)
    await page.getByText('3 notes in your review').waitFor()
    await press(page, 'Send review')
    assert.deepEqual(
      (await watching).match(/Note on a\.png v\d.*/g)?.map((line) => line.split(': ')[1]),
      ['Too tall', 'OK', 'Too red'],
    )
    await reaches(postTitled(page, 'Cape'), 'Too red', 'Delivered')
  },
)

test(
  'a pasted or dropped picture reaches the agent, even after a reload with the watcher down',
  withBrowser,
  async (t) => {
    const review = await startReview(t)
    const { project, page } = review
    await project.show('Cape', AGENT)
    await noteField(page).waitFor()
    await stopWatcher(review)
    await givePicture(noteField(page), 'paste', Buffer.from('not a picture'))
    await page.getByText('not a picture that this browser can read').waitFor()
    await givePicture(noteField(page), 'paste', png(30, 20))
    await givePicture(noteField(page), 'drop', png(4000, 100))
    const attached = page.getByRole('img', { name: 'Reference picture' })
    await until(async () => (await attached.count()) === 2)
    await typeAndSend(noteField(page), 'Like these')
    await reaches(page, 'Like these', 'Not sent yet')
    await page.reload()
    await restartWatcher(review)

    const paths = (await heard(project)).match(/(?<=Reference: ).*/g)
    const widths = await Promise.all(paths.map(async (path) => (await sharp(path).metadata()).width))
    assert.deepEqual(widths.toSorted(), [2048, 30])
    await until(() =>
      noteSaying(page, 'Like these')
        .getByRole('img')
        .first()
        .evaluate((image) => image.naturalWidth > 0),
    )
  },
)

test(
  'open notes carry forward until a version addresses them, and the chain of sources is shown',
  withBrowser,
  async (t) => {
    const { project, page } = await startReview(t)
    const show = async (name, title, ...flags) => {
      project.write(name, png(40 + title.length, 30))
      return (await project.json(['show', name, '-t', title, ...flags], AGENT)).post
    }
    const idea = await show('idea.png', 'Idea')
    const sketch = await show('sketch.png', 'Sketch', '--from', idea.id)
    const first = await show('cape.png', 'One', '--from', sketch.id)
    const chain = postTitled(page, 'One').getByRole('group', { name: 'Made from' }).getByRole('link')
    await until(async () => (await chain.allTextContents()).join() === 'idea.png,sketch.png')

    const { comment } = await project.json(['comment', `${first.id}:1`, 'Too dark'])
    await show('cape.png', 'Second')
    const second = fileNamed(postTitled(page, 'Second'), 'cape.png')
    await noteSaying(second, 'Too dark').getByRole('link', { name: 'from v1' }).waitFor()
    await second.getByText('v2', { exact: true }).waitFor()

    await show('cape.png', 'The third', '--resolves', comment.id)
    const addressed = noteSaying(postTitled(page, 'The third'), 'Too dark')
    await addressed.getByText('Addressed by the agent').waitFor()
    await noteSaying(second, 'Too dark').waitFor({ state: 'detached' })
    await press(addressed, 'Reopen')
    await noteSaying(second, 'Too dark').waitFor()

    await press(second, 'View cape.png full screen')
    await page.getByRole('combobox', { name: 'Version' }).selectOption('v1')
    await page.getByRole('dialog').getByRole('heading', { name: 'One' }).waitFor()
  },
)

test('any two files are compared by marking one of them', withBrowser, async (t) => {
  const { project, page } = await startReview(t)
  for (const name of ['left.png', 'right.png']) await project.ok(['show', project.write(name)], AGENT)
  await press(page, 'Compare left.png')
  await page.getByText('set it beside left.png').waitFor()
  await press(page, 'Compare right.png')
  const sides = page.getByRole('dialog', { name: 'Compare' }).locator('select option:checked')
  await until(async () => /left\.png.*right\.png/.test((await sides.allTextContents()).join()))
})

test('a held note is not taken back over a draft that has its own place', withBrowser, async (t) => {
  const review = await startReview(t)
  await showFiles(review.project, { 'hall.png': png(400, 300) })
  const dialog = await enlarge(review.page, 'hall.png')
  const field = dialog.locator('textarea').last()
  await chooseTool(dialog, 'Point')
  await drag(dialog.locator('.picture'), [400, 300], [100, 100])
  await field.fill('First')
  await field.press('Control+Enter')
  await chooseTool(dialog, 'Box')
  await drag(dialog.locator('.picture'), [400, 300], [200, 150], [300, 250])
  await field.fill('Second')
  await press(dialog, 'Take back to edit')
  await dialog.getByText('First add or clear the note').waitFor()
  await reaches(dialog, 'First', 'In your review')
  assert.equal(await field.inputValue(), 'Second')
  assert.equal(await dialog.locator('.note-composer .place-chip').innerText(), 'Box')
})

test(
  'a note resolved by a reply stays on the versions it had reached, and in Compare',
  withBrowser,
  async (t) => {
    const review = await startReview(t)
    const { project, page } = review
    const show = (title: string): Promise<string> =>
      project.ok(['show', project.write('cape.png', png(400 + title.length, 300)), '-t', title], AGENT)
    await show('One')
    const dialog = await enlarge(page, 'cape.png')
    await chooseTool(dialog, 'Point')
    await drag(dialog.locator('.picture'), [400, 300], [100, 100])
    const { id } = await sendNote(review, 'Too dark')
    await dialog
      .getByRole('button', { name: /^Close/ })
      .first()
      .click()
    await show('Second')
    await project.ok(['reply', id, 'Lifted it', '--resolve'], AGENT)
    const second = postTitled(page, 'Second')
    await noteSaying(second, 'Too dark').getByText('Addressed by the agent').waitFor()
    await second.getByText('Lifted it').waitFor()

    await press(second, 'Compare cape.png')
    await until(async () => (await dialog.locator('.drawing-place').count()) === 2, 'a pin on each side')
    await page.keyboard.press('Escape')

    await show('The third')
    const third = postTitled(page, 'The third')
    await third.waitFor()
    assert.equal(await noteSaying(third, 'Too dark').count(), 0)
    await press(second, 'Reopen')
    await noteSaying(third, 'Too dark').waitFor()
  },
)
