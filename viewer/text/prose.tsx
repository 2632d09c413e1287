import { type JSX, Show } from 'solid-js'
import { Marked } from '../search/marked.tsx'
import { Markdown } from './markdown.tsx'
import { mayBeMarkdown } from './may-be-markdown.ts'

interface ProseProps {
  class: string
  text: string | undefined
  /** A person's words are shown as the agent gets them. */
  verbatim?: boolean
}

/** An agent's words, which are often Markdown. */
export function Prose(props: ProseProps): JSX.Element {
  return (
    <div class={props.class}>
      <Show when={!props.verbatim && mayBeMarkdown(props.text)} fallback={<Marked text={props.text} />}>
        <Markdown source={props.text ?? ''} />
      </Show>
    </div>
  )
}
