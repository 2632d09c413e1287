import { type JSX, Show } from 'solid-js'
import { LightMarkdown } from '../deferred/load.tsx'
import { Marked } from '../search/marked.tsx'
import { mayBeMarkdown } from './may-be-markdown.ts'

interface ProseProps {
  class: string
  text: string | undefined
  /** A person's words are shown as the agent gets them. */
  verbatim?: boolean
}

/** An agent's words, which are often Markdown. Plain ones do not wait for that script. */
export function Prose(props: ProseProps): JSX.Element {
  return (
    <div class={props.class}>
      <Show when={!props.verbatim && mayBeMarkdown(props.text)} fallback={<Marked text={props.text} />}>
        <LightMarkdown source={props.text ?? ''} />
      </Show>
    </div>
  )
}
