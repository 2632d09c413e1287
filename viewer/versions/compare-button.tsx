import { type JSX, Show } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import { strings } from '../text/strings.ts'
import { compareFile, type FileOfPost, markForComparison } from './comparing.ts'

export function CompareButton(props: FileOfPost): JSX.Element {
  return (
    <Show when={!props.item.pruned}>
      <IconButton
        icon="compare"
        label={strings.threads.compare(props.item.name)}
        onClick={({ shiftKey }) =>
          (shiftKey ? markForComparison : compareFile)({ post: props.post, item: props.item })
        }
      />
    </Show>
  )
}
