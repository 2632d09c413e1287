import { For, type JSX, Show } from 'solid-js'
import type { Option } from '../../schemas/records.ts'
import type { QuestionView } from '../../schemas/views.ts'
import { createFold } from '../controls/fold.tsx'
import { DeferredExcerpt } from '../deferred/load.tsx'
import { Gallery } from '../files/gallery.tsx'
import { columnsFor, stageFor } from '../files/layout.ts'
import { usePost } from '../post/post-context.ts'
import { itemsOf } from '../post/post-files.ts'
import { isMatch } from '../search/matches.ts'
import { isSelectedFile } from '../state/selection.ts'
import { Markdown } from '../text/markdown.tsx'
import { strings } from '../text/strings.ts'
import type { Answering } from './answering.ts'
import { nameOf, OptionPick } from './option-pick.tsx'
import './options.css'

/** Parts of an option that have a use of their own, so a click on them is not a pick. */
const CONTROLS =
  'a, button, input, select, video, model-viewer, pre, .scroller, .media-bar, .note-composer, .thread'

const FIRST_OPTIONS = 12

export function Options(props: { question: QuestionView; answering: Answering }): JSX.Element {
  const { post } = usePost()
  const { options } = props.question
  const files = options.flatMap((option) => itemsOf(post, option.items))
  // One stage for all, so that no option looks better for being shown larger.
  const stage = stageFor(files)
  const { shown, ShowAll } = createFold({
    key: `options/${post.id}/${props.question.id}`,
    entries: () => options,
    keep: FIRST_OPTIONS,
    standsOut: (option) => isMatch(nameOf(post, option) ?? ''),
    mustShow: ({ id, items, alone }) =>
      alone || props.answering.picks().includes(id) || items.some(isSelectedFile),
    label: strings.question.showAll,
  })

  function OptionCard({ option }: { option: Option }): JSX.Element {
    const picked = (): boolean => props.answering.picks().includes(option.id)

    function pickUnlessControl(event: MouseEvent & { target: Element }): void {
      // The path, because a control may have removed itself from the page by now.
      const onControl = event.composedPath().some((node) => node instanceof Element && node.matches(CONTROLS))
      if (!onControl && event.detail <= 1 && getSelection()?.isCollapsed) props.answering.toggle(option.id)
    }

    return (
      <div
        class="option"
        classList={{
          picked: picked(),
          'with-code': Boolean(option.excerpt),
          'named-by-file': !option.label && option.items.length === 1,
        }}
        data-item={option.items[0]}
        onClick={pickUnlessControl}
      >
        <OptionPick question={props.question} option={option} answering={props.answering} />
        <Gallery items={itemsOf(post, option.items)} stage={stage} />
        <Show when={option.excerpt}>{(excerpt) => <DeferredExcerpt excerpt={excerpt()} />}</Show>
        <Show when={option.body}>{(body) => <Markdown source={body()} />}</Show>
      </div>
    )
  }

  return (
    <>
      <div
        class="options"
        classList={{ 'words-only': files.length === 0, 'with-code': options.some(({ excerpt }) => excerpt) }}
        style={{ '--columns': columnsFor(options.length) }}
      >
        <For each={shown()}>{(option) => <OptionCard option={option} />}</For>
      </div>
      <ShowAll />
    </>
  )
}
