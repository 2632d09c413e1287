import { type JSX, Show } from 'solid-js'
import { placeName } from '../../schemas/place-names.ts'
import type { SitePost } from '../../schemas/site.ts'
import { PostOrigin } from '../authors/post-origin.tsx'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { RemoveButton } from '../removal/remove-button.tsx'
import { linkTo, route } from '../route.ts'
import { Marked } from '../search/marked.tsx'
import { isMatch } from '../search/matches.ts'
import { waitingLabel } from '../state/scope-path.ts'
import { copyLink } from '../take-out/clipboard.ts'
import { downloadPost, keptFiles } from '../take-out/download.ts'
import { strings } from '../text/strings.ts'
import { TimeAgo } from '../text/time-ago.tsx'
import { isExport } from '../watcher/mode.ts'
import { titleOf } from './post-title.ts'
import { Tags } from './tags.tsx'

export function PostHeader(props: { post: SitePost }): JSX.Element {
  const total = (): number => props.post.questions.length
  const answered = (): number => props.post.questions.filter(({ answer }) => answer).length

  function standing(): string {
    if (total() > 1) return strings.post.progress(answered(), total())
    if (answered() > 0) return strings.question.answered
    return props.post.untrusted ? strings.sidebar.unanswered : waitingLabel
  }

  return (
    <header class="post-header">
      <h2>
        <Marked text={titleOf(props.post)} />
      </h2>
      <span class="take-out">
        <Show when={keptFiles(props.post).length > 1}>
          <IconButton
            icon="download"
            label={strings.takeOut.downloadPost}
            onClick={() => downloadPost(props.post)}
          />
        </Show>
        <IconButton
          icon="link"
          label={strings.takeOut.postLink}
          onClick={() => copyLink({ post: props.post.id })}
        />
        <Show when={!isExport}>
          <RemoveButton post={props.post} />
        </Show>
      </span>
      <Show when={total() > 0}>
        <span class="standing" classList={{ open: answered() < total() && !props.post.untrusted }}>
          <Show when={answered() === total()}>
            <Icon name="check" />
          </Show>
          {standing()}
        </span>
      </Show>
      <p class="post-facts">
        <span class="truncated">{props.post.project}</span>
        <span>
          <Icon name={props.post.issue ? 'issue' : 'branch'} />
          <span class="truncated">
            <Marked text={placeName(props.post)} />
          </span>
        </span>
        {/* The issue stands for its branch, unless that is why the search found the post. */}
        <Show when={props.post.issue && !isMatch(props.post.issue) && isMatch(props.post.lane)}>
          <span>
            <Icon name="branch" />
            <span class="truncated">
              <Marked text={props.post.lane} />
            </span>
          </span>
        </Show>
        <PostOrigin post={props.post} />
        <a href={linkTo({ scope: route().scope, post: props.post.id })} title={strings.post.link}>
          <TimeAgo at={props.post.at} />
        </a>
        <Show when={props.post.editsBefore}>
          {(before) => (
            <a
              href={linkTo({
                scope: props.post.scopes.at(-1),
                tab: 'changes',
                since: before().since,
                until: props.post.id,
              })}
            >
              {strings.post.edits(before().edits)}
            </a>
          )}
        </Show>
        <Tags tags={props.post.tags} />
      </p>
    </header>
  )
}
