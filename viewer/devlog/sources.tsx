// The commits, posts and decisions behind an entry.
import { For, type JSX, Show } from 'solid-js'
import type { Decision } from '../../schemas/decisions.ts'
import type { Devlog } from '../../schemas/records.ts'
import type { Behind, SitePost } from '../../schemas/site.ts'
import { createFold } from '../controls/fold.tsx'
import { Icon } from '../controls/icon.tsx'
import { linkTo } from '../route.ts'
import { Marked } from '../search/marked.tsx'
import { isMatch } from '../search/matches.ts'
import { copyText } from '../take-out/clipboard.ts'
import { words } from './words.ts'
import './sources.css'

const FIRST_ROWS = 4
const SHORT_SHA = 7

function Commits(props: { entry: string; commits: Devlog['commits'] }): JSX.Element {
  const { shown, ShowAll } = createFold({
    key: `commits/${props.entry}`,
    entries: () => props.commits,
    keep: FIRST_ROWS,
    standsOut: ({ sha, subject }) => isMatch(`${sha} ${subject}`),
    label: words.allCommits,
  })
  return (
    <div>
      <h4>{words.commits}</h4>
      <ul class="entry-commits" aria-label={words.commits}>
        <For each={shown()}>
          {({ sha, subject }) => (
            <li>
              <button
                type="button"
                aria-label={words.copyCommit(sha.slice(0, SHORT_SHA))}
                title={words.copyCommit(sha)}
                onClick={() => copyText(Promise.resolve(sha), words.commitCopied)}
              >
                <code>{sha.slice(0, SHORT_SHA)}</code>
              </button>
              <span>
                <Marked text={subject} />
              </span>
            </li>
          )}
        </For>
      </ul>
      <ShowAll />
    </div>
  )
}

/** What was asked or noted, and what came of it. */
function partsOf(decision: Decision): [subject: string, outcome: string] {
  if (decision.kind === 'note') return [decision.text, decision.reply ?? words.resolved]
  const chosen = decision.chosen.map(({ key, label }) => label ?? key).join(', ')
  return [decision.question, [chosen, decision.text].filter(Boolean).join(' · ')]
}

function Decided(props: { decision: Decision; title: string }): JSX.Element {
  const parts = (): [string, string] => partsOf(props.decision)
  return (
    <p class="entry-decision">
      <Icon name={props.decision.kind === 'note' ? 'note' : 'check'} />
      <span>
        {parts()[0] !== props.title && `${parts()[0]} → `}
        <strong>{parts()[1]}</strong>
      </span>
    </p>
  )
}

function Posts(props: { entry: SitePost; behind: Behind }): JSX.Element {
  const isSource = (post: string): boolean => props.entry.from?.some((from) => from.post === post) ?? false
  const { shown, ShowAll } = createFold({
    key: `behind/${props.entry.id}`,
    entries: () => props.behind.posts,
    keep: -FIRST_ROWS,
    standsOut: ({ decisions }) => decisions.length > 0,
    mustShow: ({ id }) => isSource(id),
    label: words.allPosts,
  })
  return (
    <div>
      <h4>{words.behind}</h4>
      <ul class="entry-posts" aria-label={words.behind}>
        <Show when={props.behind.hasMore}>
          <li>
            <a href={linkTo({ scope: props.behind.scope })}>{words.earlierPosts}…</a>
          </li>
        </Show>
        <For each={shown()}>
          {(post) => (
            <li>
              <a href={linkTo({ post: post.id })}>{post.title}</a>
              <For each={post.decisions}>
                {(decision) => <Decided decision={decision} title={post.title} />}
              </For>
            </li>
          )}
        </For>
      </ul>
      <ShowAll />
    </div>
  )
}

export function Sources(props: { entry: SitePost }): JSX.Element {
  const { entry } = props
  return (
    <div class="entry-sources">
      <Show when={entry.devlog?.commits.length}>
        <Commits entry={entry.id} commits={entry.devlog?.commits ?? []} />
      </Show>
      <Show when={entry.behind?.posts.length ? entry.behind : undefined}>
        {(behind) => <Posts entry={entry} behind={behind()} />}
      </Show>
    </div>
  )
}
