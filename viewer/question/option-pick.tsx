import type { JSX } from 'solid-js'
import type { Option } from '../../schemas/records.ts'
import type { SitePost } from '../../schemas/site.ts'
import type { QuestionView } from '../../schemas/views.ts'
import { Icon } from '../controls/icon.tsx'
import { usePost } from '../post/post-context.ts'
import { itemsOf } from '../post/post-files.ts'
import { Marked } from '../search/marked.tsx'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import type { Answering } from './answering.ts'

export function nameOf(post: SitePost, option: Option): string | undefined {
  return option.label ?? itemsOf(post, option.items)[0]?.name
}

export function OptionPick(props: {
  question: QuestionView
  option: Option
  answering: Answering
}): JSX.Element {
  const { post } = usePost()
  const { question, option, answering } = props
  return (
    <button
      type="button"
      class="option-pick"
      data-option={`${question.id}/${option.id}`}
      disabled={isExport}
      aria-pressed={answering.picks().includes(option.id)}
      aria-label={strings.question.option(option.key, nameOf(post, option))}
      onClick={() => answering.toggle(option.id)}
    >
      <span class="option-key">{option.key}</span>{' '}
      <span class="option-label">
        <Marked text={nameOf(post, option)} />
      </span>
      <span class="option-mark" classList={{ multi: question.multi }}>
        <Icon name="check" />
      </span>
    </button>
  )
}
