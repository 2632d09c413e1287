import { type JSX, Show } from 'solid-js'
import type { QuestionView } from '../../schemas/views.ts'
import { Gallery } from '../files/gallery.tsx'
import { usePost } from '../post/post-context.ts'
import { itemsOf } from '../post/post-files.ts'
import { titleIsQuestion } from '../post/post-title.ts'
import { Marked } from '../search/marked.tsx'
import { Markdown } from '../text/markdown.tsx'
import { Answer } from './answer.tsx'
import { createAnswering } from './answering.ts'
import { Options } from './options.tsx'
import './question-card.css'

export function QuestionCard(props: { question: QuestionView; position: number }): JSX.Element {
  const { post } = usePost()
  const { question } = props
  const answering = createAnswering(post, question)

  return (
    <section
      class="question"
      classList={{
        open: !answering.answered() && !post.untrusted,
        changed: answering.changed(),
        numbered: post.questions.length > 1,
      }}
      aria-label={question.text}
      data-drafting={answering.changed() ? '' : undefined}
    >
      <Show when={!titleIsQuestion(post)}>
        <h3>
          <Show when={post.questions.length > 1}>
            <span class="question-number">{props.position}</span>
          </Show>
          <span>
            <Marked text={question.text} />
          </span>
        </h3>
      </Show>
      <Show when={question.why}>{(why) => <Markdown source={why()} />}</Show>
      <Gallery items={itemsOf(post, question.items)} />
      <Show when={question.options.length > 0}>
        <Options question={question} answering={answering} />
      </Show>
      <Answer question={question} answering={answering} />
    </section>
  )
}
