import type { SiteItem, SitePost } from '../../schemas/site.ts'
import type { QuestionView } from '../../schemas/views.ts'
import { isStrip } from '../files/layout.ts'

const partsOf = (question: QuestionView): { items: string[] }[] => [question, ...question.options]

export const fileIdsIn = (question: QuestionView): string[] => partsOf(question).flatMap(({ items }) => items)

export function itemsOf(post: SitePost, ids: string[]): SiteItem[] {
  return ids.flatMap((id) => post.items.find((item) => item.id === id) ?? [])
}

export function itemsOutsideQuestions({ items, questions }: SitePost): SiteItem[] {
  const asked = new Set(questions.flatMap(fileIdsIn))
  return items.filter(({ id }) => !asked.has(id))
}

export function questionAbout({ questions }: SitePost, { id }: SiteItem): QuestionView | undefined {
  return questions.find((question) => fileIdsIn(question).includes(id))
}

/** In the order in which the post's card shows them. */
export function filesInOrder(post: SitePost): SiteItem[] {
  const asked = post.questions.flatMap(partsOf).map(({ items }) => itemsOf(post, items))
  const loose = itemsOutsideQuestions(post)
  const galleries = post.questionsFirst ? [...asked, loose] : [loose, ...asked]
  return [
    ...new Set(
      galleries.flatMap((items) => items.toSorted((a, b) => Number(isStrip(a)) - Number(isStrip(b)))),
    ),
  ]
}
