import { For, type JSX, Show } from 'solid-js'
import type { Option } from '../../schemas/records.ts'
import type { SitePost } from '../../schemas/site.ts'
import type { QuestionView } from '../../schemas/views.ts'
import { Icon } from '../controls/icon.tsx'
import { Gallery } from '../files/gallery.tsx'
import { columnsFor, stageFor } from '../files/layout.ts'
import { itemsOf, usePost } from '../post/post-context.ts'
import { Markdown } from '../text/markdown.tsx'
import { strings } from '../text/strings.ts'
import type { Answering } from './answering.ts'
import './options.css'

/** Parts of an option that have a use of their own, so a click on them is not a pick. */
const CONTROLS = 'a, button, input, video, model-viewer, pre, .composer, .thread'

export function nameOf(post: SitePost, option: Option): string | undefined {
  return option.label ?? itemsOf(post, option.items)[0]?.name
}

export function Options(props: { question: QuestionView; answering: Answering }): JSX.Element {
  const { post } = usePost()
  const { options, multi } = props.question
  const files = options.flatMap((option) => itemsOf(post, option.items))
  // One stage for all, so that no option looks better for being shown larger.
  const stage = stageFor(files)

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
        classList={{ picked: picked(), 'named-by-file': !option.label && option.items.length === 1 }}
        data-item={option.items[0]}
        onClick={pickUnlessControl}
      >
        <button
          type="button"
          class="option-pick"
          aria-pressed={picked()}
          aria-label={strings.question.option(option.key, nameOf(post, option))}
          onClick={() => props.answering.toggle(option.id)}
        >
          <span class="option-key">{option.key}</span>
          <span class="option-label">{nameOf(post, option)}</span>
          <span class="option-mark" classList={{ multi }}>
            <Icon name="check" />
          </span>
        </button>
        <Gallery items={itemsOf(post, option.items)} stage={stage} />
        <Show when={option.body}>{(body) => <Markdown source={body()} />}</Show>
      </div>
    )
  }

  return (
    <div
      class="options"
      classList={{ 'words-only': files.length === 0 }}
      style={{ '--columns': columnsFor(options.length) }}
    >
      <For each={options}>{(option) => <OptionCard option={option} />}</For>
    </div>
  )
}
