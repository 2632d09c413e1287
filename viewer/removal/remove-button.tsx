import type { JSX } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { clearSelection } from '../state/selection.ts'
import { strings } from '../text/strings.ts'
import { setUndoable } from './removing.ts'

export function RemoveButton(props: { post: SitePost }): JSX.Element {
  const { post } = props

  function remove(event: MouseEvent): void {
    // The card would take the click as a choice of this post.
    event.stopPropagation()
    // The second click of two lands on the post that has moved up.
    if (event.detail > 1) return
    const top = document.getElementById(post.id)?.getBoundingClientRect().top ?? 0
    clearSelection()
    setUndoable((others) => [...others, { post, top, byKeyboard: event.detail === 0 }])
  }

  return <IconButton icon="close" action="remove" label={strings.post.remove} onClick={remove} />
}
