import { For, type JSX } from 'solid-js'
import { Marked } from '../search/marked.tsx'

export function Tags(props: { tags: string[] }): JSX.Element {
  return (
    <For each={props.tags}>
      {(tag) => (
        <span class="tag truncated">
          <Marked text={tag} />
        </span>
      )}
    </For>
  )
}
