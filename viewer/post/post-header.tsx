import { For, type JSX, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { Icon } from '../controls/icon.tsx'
import { linkTo, route } from '../route.ts'
import { strings } from '../text/strings.ts'
import { TimeAgo } from '../text/time-ago.tsx'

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

export function PostHeader(props: { post: SitePost }): JSX.Element {
  const total = (): number => props.post.questions.length
  const answered = (): number => props.post.questions.filter(({ answer }) => answer).length

  function standing(): string {
    if (total() > 1) return strings.post.progress(answered(), total())
    return answered() > 0 ? strings.question.answered : strings.question.open
  }

  return (
    <header class="post-header">
      <h2>{titleOf(props.post)}</h2>
      <Show when={total() > 0}>
        <span class="standing" classList={{ open: answered() < total() }}>
          <Show when={answered() === total()}>
            <Icon name="check" />
          </Show>
          {standing()}
        </span>
      </Show>
      <p class="post-facts">
        <span class="truncated">{props.post.project}</span>
        <span>
          <Icon name={props.post.issue ? 'issue' : 'branch'} />
          <span class="truncated">{props.post.issue ?? props.post.lane}</span>
        </span>
        <a href={linkTo({ scope: route().scope, post: props.post.id })} title={strings.post.link}>
          <TimeAgo at={props.post.at} />
        </a>
        <For each={props.post.tags}>{(tag) => <span class="tag truncated">{tag}</span>}</For>
      </p>
    </header>
  )
}
