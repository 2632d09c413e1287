import type { SitePost } from '../../schemas/site.ts'
import { strings } from '../text/strings.ts'

export function titleOf({ title, questions, items }: SitePost): string {
  if (title) return title
  if (questions.length > 1) return strings.post.questions(questions.length)
  if (questions[0]) return questions[0].text
  return items.length === 1 && items[0] ? items[0].name : strings.post.files(items.length)
}

/** Whether the post's title is its only question, which is then not said twice. */
export function titleIsQuestion(post: SitePost): boolean {
  return post.questions.length === 1 && titleOf(post) === post.questions[0]?.text
}
