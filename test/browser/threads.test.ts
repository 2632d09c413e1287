import assert from 'node:assert/strict'
import { test } from 'node:test'
import sharp from 'sharp'
import { withBrowser } from '../support/browser.ts'
import { png, until } from '../support/world.ts'
import {
  AGENT,
  fileNamed,
  noteField,
  postTitled,
  reaches,
  restartWatcher,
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
    await typeAndSend(page.getByRole('textbox', { name: 'Edit this note' }), 'Too dark')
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
    assert.deepEqual(stored(world, 'comment'), [])

    const watching = heard(project)
    await page.getByText('2 notes in your review').waitFor()
    await press(page, 'Send review')
    assert.deepEqual((await watching).match(/Note: .*/g), ['Note: Too tall', 'Note: Too red'])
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
    await givePicture(noteField(page), 'paste', Buffer.from('not a picture'))
    await page.getByText('not a picture that this browser can read').waitFor()
    await givePicture(noteField(page), 'paste', png(30, 20))
    await givePicture(noteField(page), 'drop', png(4000, 100))
    const attached = page.getByRole('img', { name: 'Reference picture' })
    await until(async () => (await attached.count()) === 2)
    await stopWatcher(review)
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
