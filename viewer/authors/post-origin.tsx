import { type JSX, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { Icon } from '../controls/icon.tsx'
import { isOwn } from '../state/sharing.ts'
import { strings } from '../text/strings.ts'
import { safeName } from './name.ts'

/** Who made a post and where, as far as that is not the person on this machine. */
export function PostOrigin(props: { post: SitePost }): JSX.Element {
  const { post } = props
  return (
    <Show when={post.machine ?? !isOwn(post)}>
      <span>
        <Icon name={isOwn(post) ? 'terminal' : 'person'} />
        <span class="truncated">
          {!isOwn(post) && safeName(post.author)}{' '}
          {post.machine && strings.post.onMachine(safeName(post.machine))}
        </span>
      </span>
    </Show>
  )
}
