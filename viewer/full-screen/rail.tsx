import { For, type JSX, Show } from 'solid-js'
import { placeName } from '../../schemas/place-names.ts'
import type { Option } from '../../schemas/records.ts'
import type { SiteItem } from '../../schemas/site.ts'
import type { QuestionView } from '../../schemas/views.ts'
import { setActiveTool } from '../annotate/visits.ts'
import { PostOrigin } from '../authors/post-origin.tsx'
import { Untrusted } from '../authors/untrusted.tsx'
import { NoteComposer } from '../notes/note-composer.tsx'
import { ReviewBar } from '../notes/review-bar.tsx'
import { Thread } from '../notes/thread.tsx'
import { usePost } from '../post/post-context.ts'
import { questionAbout } from '../post/post-files.ts'
import { titleIsQuestion, titleOf } from '../post/post-title.ts'
import { Answer } from '../question/answer.tsx'
import { createAnswering } from '../question/answering.ts'
import { OptionPick } from '../question/option-pick.tsx'
import { Markdown } from '../text/markdown.tsx'
import { Prose } from '../text/prose.tsx'
import { TimeAgo } from '../text/time-ago.tsx'
import { isExport } from '../watcher/mode.ts'
import { words } from './words.ts'
import './rail.css'

/** As many as the number keys reach. */
const LISTED_OPTIONS = 9

function RailQuestion(props: { question: QuestionView; item: SiteItem }): JSX.Element {
  const { post } = usePost()
  const { question } = props
  const answering = createAnswering(post, question)
  const isViewed = ({ items }: Option): boolean => items.includes(props.item.id)
  const isPicked = ({ id }: Option): boolean => answering.picks().includes(id)
  const listed = (): Option[] =>
    question.options.filter((option, index) => index < LISTED_OPTIONS || isViewed(option) || isPicked(option))

  return (
    <section class="question" classList={{ changed: answering.changed() }} aria-label={question.text}>
      <Show when={!titleIsQuestion(post)}>
        <h3>{question.text}</h3>
      </Show>
      <Show when={question.why}>{(why) => <Markdown source={why()} />}</Show>
      <div class="options words-only">
        <For each={listed()}>
          {(option) => (
            <div class="option" classList={{ picked: isPicked(option), viewed: isViewed(option) }}>
              <OptionPick question={question} option={option} answering={answering} />
            </div>
          )}
        </For>
      </div>
      <Answer question={question} answering={answering} />
    </section>
  )
}

/** Beside the picture: its post, the question that it is part of, and the notes. */
export function Rail(props: { item: SiteItem }): JSX.Element {
  const { post, notesOn } = usePost()
  return (
    <aside class="rail" aria-label={words.notes}>
      <div class="rail-contents" tabIndex={0} role="group" aria-label={titleOf(post)}>
        <div class="rail-post">
          <h3>{titleOf(post)}</h3>
          <p class="post-facts">
            <span class="truncated">{post.project}</span>
            <span class="truncated">{placeName(post)}</span>
            <PostOrigin post={post} />
            <TimeAgo at={post.at} />
          </p>
          <Show when={post.untrusted}>
            <Untrusted author={post.author} />
          </Show>
          <Show when={post.note}>
            <Prose class="post-note" text={post.note} />
          </Show>
        </div>
        <Show when={questionAbout(post, props.item)} keyed>
          {(question) => <RailQuestion question={question} item={props.item} />}
        </Show>
        <Show when={notesOn().length > 0}>
          <div class="rail-thread">
            <h4>{words.postNotes}</h4>
            <Thread />
          </div>
        </Show>
        <div class="rail-thread">
          <h4>{words.fileNotes}</h4>
          <Show when={props.item} keyed>
            {(item) => <Thread item={item} />}
          </Show>
          <p class="rail-empty">{words.noNotes}</p>
        </div>
      </div>
      <div class="rail-note">
        <Show when={!isExport}>
          <ReviewBar />
          <NoteComposer
            item={props.item}
            onSent={() => props.item.kind === 'image' || setActiveTool(undefined)}
          />
        </Show>
      </div>
    </aside>
  )
}
