import { type JSX, Show } from 'solid-js'
import { placeName } from '../../schemas/place-names.ts'
import type { SitePost } from '../../schemas/site.ts'
import { PostOrigin } from '../authors/post-origin.tsx'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { titleOf } from '../post/post-title.ts'
import { Tags } from '../post/tags.tsx'
import { RemoveButton } from '../removal/remove-button.tsx'
import { linkTo, route } from '../route.ts'
import { Marked } from '../search/marked.tsx'
import { copyLink } from '../take-out/clipboard.ts'
import { language } from '../text/language.ts'
import { isExport } from '../watcher/mode.ts'
import { words } from './words.ts'

const timeFormat = new Intl.DateTimeFormat(language, { timeStyle: 'short' })

export function EntryHeader(props: { entry: SitePost }): JSX.Element {
  const { entry } = props
  return (
    <header class="post-header">
      <h3>
        <Marked text={titleOf(entry)} />
      </h3>
      <span class="take-out">
        <IconButton icon="link" label={words.link} onClick={() => copyLink({ post: entry.id })} />
        <Show when={!isExport}>
          <RemoveButton post={entry} />
        </Show>
      </span>
      <p class="post-facts">
        <a class="entry-issue" href={linkTo({ scope: entry.behind?.scope, tab: 'devlog' })}>
          <Icon name={entry.issue ? 'issue' : 'branch'} />
          <span class="truncated">
            <Marked text={placeName(entry)} />
          </span>
        </a>
        <span class="truncated">{entry.project}</span>
        <Show when={entry.devlog?.branch !== (entry.issue ?? entry.lane) && entry.devlog?.branch}>
          {(branch) => (
            <span>
              <Icon name="branch" />
              <span class="truncated">
                <Marked text={branch()} />
              </span>
            </span>
          )}
        </Show>
        <PostOrigin post={entry} />
        <a href={linkTo({ scope: route().scope, post: entry.id, tab: 'devlog' })}>
          <time dateTime={entry.at}>{timeFormat.format(new Date(entry.at))}</time>
        </a>
        <Tags tags={entry.tags} />
      </p>
    </header>
  )
}
