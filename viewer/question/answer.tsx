import { For, type JSX, Show } from 'solid-js'
import type { QuestionView } from '../../schemas/views.ts'
import { Composer } from '../notes/composer.tsx'
import { Remark, UnsentRemark } from '../notes/remark.tsx'
import { usePost } from '../post/post-context.ts'
import { Marked } from '../search/marked.tsx'
import { editDraft } from '../state/drafts.ts'
import { sendAnswer } from '../state/outbox.ts'
import { strings } from '../text/strings.ts'
import type { Answering } from './answering.ts'
import { nameOf } from './option-pick.tsx'

/** The field to answer a question in, its latest answer, and those of untrusted authors. */
export function Answer(props: { question: QuestionView; answering: Answering }): JSX.Element {
  const { post } = usePost()
  const { question, answering } = props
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

  const Picks = (picks: { choices: string[] }): JSX.Element => (
    <p class="answer-picks">
      <For each={question.options.filter(({ id }) => picks.choices.includes(id))}>
        {(option) => (
          <span>
            <span class="option-key">{option.key}</span> <Marked text={nameOf(post, option)} />
          </span>
        )}
      </For>
    </p>
  )

  return (
    <>
      <Composer
        subject={answering.subject}
        label={words.field}
        placeholder={placeholder()}
        sendLabel={words.send}
        picked={answering.changed() && answering.picks().length > 0}
        onSend={(text) => sendAnswer(post, question.id, [...answering.picks()], text)}
        onBlank={explainBlank}
      />
      <Show when={answering.unsent()}>
        {(unsent) => (
          <UnsentRemark unsent={unsent()}>
            <Picks choices={answering.sent()} />
          </UnsentRemark>
        )}
      </Show>
      <For each={[(!answering.unsent() && question.answer) || [], question.untrustedAnswers ?? []].flat()}>
        {(answer) => (
          <Remark
            by="human"
            signed={answer}
            isAnswer
            at={answer.at}
            text={answer.text}
            status={answer.delivery}
          >
            <Picks choices={answer.choices} />
          </Remark>
        )}
      </For>
    </>
  )
}
