import { For, type JSX } from 'solid-js'
import { Icon, type IconName } from '../controls/icon.tsx'
import './notice.css'

interface NoticeProps {
  icon: IconName
  words: { title: string; body: string }
  commands?: string[]
  children?: JSX.Element
}

/** Fills the place of the feed when there is nothing to show, and says what to do next. */
export function Notice(props: NoticeProps): JSX.Element {
  return (
    <div class="notice">
      <span class="notice-icon">
        <Icon name={props.icon} />
      </span>
      <h2>{props.words.title}</h2>
      <p>{props.words.body}</p>
      <For each={props.commands}>{(command) => <code class="command">{command}</code>}</For>
      {props.children}
    </div>
  )
}
