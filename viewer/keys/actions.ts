// Where a key has a button, it presses that button, so that the two can never differ.
import type { QuestionView } from '../../schemas/views.ts'
import type { PostList } from '../feed/post-list.tsx'
import { openFullScreen, stepFullScreen } from '../full-screen/viewing.ts'
import { filesInOrder, questionAbout } from '../post/post-files.ts'
import { createAnswering } from '../question/answering.ts'
import { closeFile, goTo, route, searchFor } from '../route.ts'
import { closeDrawer, isDrawerOpen } from '../sidebar/visibility.ts'
import { positionIn } from '../state/feed-outline.ts'
import { postById } from '../state/posts.ts'
import { clearSelection, select, selection } from '../state/selection.ts'
import { type Aim, selectedCard, takeAim } from './aim.ts'
import { activeTool, setActiveTool } from '../annotate/visits.ts'

const find = (within: ParentNode | null | undefined, selector: string): HTMLElement | undefined =>
  within?.querySelector<HTMLElement>(selector) ?? undefined

export function press(action: string, within: ParentNode | null | undefined): void {
  find(within, `[data-action=${action}]`)?.click()
}

/** Selects it, and takes the focus there, so that Tab and a screen reader carry on from it. */
export function pointAt({ post, element }: Aim, item?: string): void {
  element?.focus({ preventScroll: true })
  if (!route().file) select(post, item)
}

export function stepPost(list: PostList, by: number): void {
  const ids = list.ids()
  const from = takeAim()?.post.id
  // The first press takes the post that is already in view.
  const id = from && (selectedCard() ? ids[positionIn(ids, from) + by] : from)
  const post = id && postById(id)
  if (!post) return
  list.scrollToPost(post.id)
  pointAt({ post, element: document.getElementById(post.id) })
}

export function stepFile(aim: Aim, by: number): void {
  if (route().file) return stepFullScreen(by)
  const files = filesInOrder(aim.post)
  const item = aim.chosen ? (files[files.indexOf(aim.chosen) + by] ?? aim.chosen) : files.at(by > 0 ? 0 : -1)
  pointAt(aim, item?.id)
  find(aim.element, `.file[data-item=${item?.id}]`)?.scrollIntoView({ block: 'nearest' })
}

export function stepScope(by: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-scope]')]
  const row = rows[rows.findIndex(({ dataset }) => dataset.scope === route().scope) + by]
  if (!row) return
  row.click()
  row.scrollIntoView({ block: 'nearest' })
}

export function goToTop(list: PostList): void {
  clearSelection()
  const { scope, query, tab } = route()
  if (list.feed()?.outline().ceiling) goTo({ scope, query, tab })
  else scrollTo(0, 0)
}

export function noteOnPost({ element }: Aim): void {
  press('show-notes', element)
  find(element, '.post-notes textarea, .rail-note textarea')?.focus()
}

export function noteOnFile(aim: Aim): void {
  const tile = !route().file && aim.chosen && find(aim.element, `.file[data-item=${aim.chosen.id}]`)
  if (tile) press('note', tile)
  else noteOnPost(aim)
}

/** The selected file's question while that is open, and otherwise the first open one. */
function questionToAnswer({ post, chosen }: Aim): QuestionView | undefined {
  const own = chosen && questionAbout(post, chosen)
  if (route().file) return own
  const candidates = [own ?? [], post.questions].flat().filter(({ options }) => options.length > 0)
  return candidates.find((question) => !createAnswering(post, question).answered()) ?? candidates[0]
}

export function pickOption(aim: Aim, position: number): void {
  const question = questionToAnswer(aim)
  const option = question?.options[position - 1]
  if (!question || !option) return
  createAnswering(aim.post, question).toggle(option.id)
  pointAt(aim, option.items[0])
  find(aim.element, `[data-option="${CSS.escape(`${question.id}/${option.id}`)}"]`)?.scrollIntoView({
    block: 'nearest',
  })
}

export function toggleFullScreen({ post, item }: Aim): void {
  if (route().file) closeFile()
  else if (item) openFullScreen(post, item)
}

export function sendOrEnlarge(aim: Aim): void {
  const picked =
    document.activeElement?.closest('.question.changed') ?? find(aim.element, '.question.changed')
  if (picked) find(picked, ':scope > .composer [data-action=send]')?.click()
  else if (!route().file) toggleFullScreen(aim)
}

export function stepBack(): void {
  if (activeTool()) setActiveTool(undefined)
  else if (route().file) closeFile()
  else if (isDrawerOpen()) closeDrawer()
  else if (selection()?.post) clearSelection()
  else searchFor('')
}

export function startSearch(): void {
  closeDrawer()
  const field = document.querySelector<HTMLInputElement>('[role=searchbox]')
  field?.focus()
  field?.select()
}
