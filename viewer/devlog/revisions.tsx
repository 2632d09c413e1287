import { For, type JSX, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import type { Revision } from '../../schemas/views.ts'
import { Marked } from '../search/marked.tsx'
import { TimeAgo } from '../text/time-ago.tsx'
import { words } from './words.ts'

function Reason(props: { what: string; revision: Revision }): JSX.Element {
  return (
    <p>
      <strong>{props.what}</strong> <TimeAgo at={props.revision.at} />{' '}
      <span>
        <Marked text={props.revision.reason || words.noReason} />
      </span>
    </p>
  )
}

export function Retracted(props: { retraction: Revision }): JSX.Element {
  return (
    <div class="entry-revisions" role="status">
      <Reason what={words.retracted} revision={props.retraction} />
    </div>
  )
}

export function Corrections(props: {
  entry: SitePost
  showsFirst: boolean
  onToggle: () => void
}): JSX.Element {
  return (
    <div class="entry-revisions" role="group" aria-label={words.edited}>
      <div>
        <For each={props.entry.corrections}>
          {(revision) => <Reason what={words.edited} revision={revision} />}
        </For>
        <Show when={props.showsFirst}>
          <p role="status">
            <strong>{words.asFirst}</strong>
          </p>
        </Show>
      </div>
      <Show when={props.entry.recorded}>
        <button type="button" class="button" onClick={() => props.onToggle()}>
          {props.showsFirst ? words.showLatest : words.showFirst}
        </button>
      </Show>
    </div>
  )
}
