import type { JSX } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import { strings } from '../text/strings.ts'
import { compareFile, type FileOfPost, markForComparison } from './comparing.ts'

export function CompareButton(props: FileOfPost): JSX.Element {
  return (
    <IconButton
      icon="compare"
      label={strings.threads.compare(props.item.name)}
      onClick={({ shiftKey }) =>
        (shiftKey ? markForComparison : compareFile)({ post: props.post, item: props.item })
      }
    />
  )
}
