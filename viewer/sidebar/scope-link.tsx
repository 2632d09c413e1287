import { type JSX, Show } from 'solid-js'
import { WAITING_SCOPE } from '../../schemas/site.ts'
import { Icon, type IconName } from '../controls/icon.tsx'
import { linkTo, route } from '../route.ts'
import { formatCount } from '../text/numbers.ts'
import { strings } from '../text/strings.ts'
import './scope-link.css'

interface ScopeLinkProps {
  scope: string
  label: string
  icon?: IconName
  posts?: number
  waiting?: number
  unread?: boolean
  /** Where it leads from the feed, if not to the feed. */
  tab?: string
  children?: JSX.Element
}

export function ScopeLink(props: ScopeLinkProps): JSX.Element {
  return (
    <a
      class="scope-link"
      classList={{ unread: props.unread }}
      data-scope={props.scope}
      href={linkTo({
        scope: props.scope,
        tab: props.scope === WAITING_SCOPE ? undefined : (route().tab ?? props.tab),
      })}
      aria-current={route().scope === props.scope ? 'page' : undefined}
    >
      <Show when={props.icon}>{(icon) => <Icon name={icon()} />}</Show>
      <span class="truncated" title={props.label}>
        {props.label}
      </span>
      <Show when={props.unread}>
        <span
          class="unread-dot"
          role="img"
          aria-label={strings.sidebar.unread}
          title={strings.sidebar.unread}
        />
      </Show>
      {props.children}
      <Show when={props.waiting}>
        {(waiting) => (
          <Count class="waiting-count" value={waiting()} label={strings.sidebar.questions(waiting())} />
        )}
      </Show>
      <Show when={props.posts}>
        {(posts) => <Count class="post-count" value={posts()} label={strings.sidebar.posts(posts())} />}
      </Show>
    </a>
  )
}

function Count(props: { class: string; value: number; label: string }): JSX.Element {
  return (
    <span class={props.class} role="img" aria-label={props.label} title={props.label}>
      {formatCount(props.value)}
    </span>
  )
}
