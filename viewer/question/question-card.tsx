import { For, type JSX, Show } from 'solid-js'
import type { QuestionView } from '../../schemas/views.ts'
import { Gallery } from '../files/gallery.tsx'
import { Composer } from '../notes/composer.tsx'
import { Remark, UnsentRemark } from '../notes/remark.tsx'
import { itemsOf, usePost } from '../post/post-context.ts'
import { titleIsQuestion } from '../post/post-header.tsx'
import { editDraft } from '../state/drafts.ts'
import { sendAnswer } from '../state/outbox.ts'
import { Markdown } from '../text/markdown.tsx'
import { strings } from '../text/strings.ts'
import { type Answering, createAnswering } from './answering.ts'
import { nameOf, Options } from './options.tsx'
import './question-card.css'

function LatestAnswer(props: { question: QuestionView; answering: Answering }): JSX.Element {
  const { post } = usePost()
  const Picks = (): JSX.Element => (
    <p class="answer-picks">
      <For each={props.question.options.filter(({ id }) => props.answering.sent().includes(id))}>
        {(option) => (
          <span>
            <span class="option-key">{option.key}</span> {nameOf(post, option)}
          </span>
        )}
      </For>
    </p>
  )
  return (
    <>
      <Show when={props.answering.unsent()}>
        {(unsent) => (
          <UnsentRemark unsent={unsent()}>
            <Picks />
          </UnsentRemark>
        )}
      </Show>
      <Show when={!props.answering.unsent() && props.question.answer}>
        {(answer) => (
          <Remark by="human" at={answer().at} text={answer().text} status={answer().delivery}>
            <Picks />
          </Remark>
        )}
      </Show>
    </>
  )
}

export function QuestionCard(props: { question: QuestionView; position: number }): JSX.Element {
  const { post } = usePost()
  const { question } = props
  const answering = createAnswering(post, question)
  const words = strings.question

  function placeholder(): string {
    if (answering.answered()) return words.changePlaceholder
    if (question.options.length === 0) return words.wordsPlaceholder
    if (answering.changed()) return words.addPlaceholder
    return question.multi ? words.pickAnyPlaceholder : words.pickOnePlaceholder
  }

  function explainBlank(): void {
    if (answering.answered() && !answering.changed()) return
    editDraft(answering.subject, { problem: question.options.length > 0 ? words.blank : words.blankWords })
  }

  return (
    <section
      class="question"
      classList={{
        open: !answering.answered(),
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
          {question.text}
        </h3>
      </Show>
      <Show when={question.why}>{(why) => <Markdown source={why()} />}</Show>
      <Gallery items={itemsOf(post, question.items)} />
      <Show when={question.options.length > 0}>
        <Options question={question} answering={answering} />
      </Show>
      <Composer
        subject={answering.subject}
        label={words.field}
        placeholder={placeholder()}
        sendLabel={words.send}
        picked={answering.changed() && answering.picks().length > 0}
        onSend={(text) => sendAnswer(post, question.id, [...answering.picks()], text)}
        onBlank={explainBlank}
      />
      <LatestAnswer question={question} answering={answering} />
    </section>
  )
}
