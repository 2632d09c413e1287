import { For, type JSX, Show } from 'solid-js'
import { issueLabel } from '../../schemas/place-names.ts'
import type { IssueView } from '../../schemas/issue.ts'
import { Icon } from '../controls/icon.tsx'
import { TimeAgo } from '../text/time-ago.tsx'
import type { Description } from './description.tsx'
import { words } from './words.ts'
import './issue-panel.css'

export interface LoadedIssue extends IssueView {
  Description?: typeof Description
}

function Fact(props: { name: string; value?: string }): JSX.Element {
  return (
    <Show when={props.value}>
      <div>
        <dt>{props.name}</dt>
        <dd>{props.value}</dd>
      </div>
    </Show>
  )
}

function Chips(props: { name: string; values?: string[] }): JSX.Element {
  return (
    <Show when={props.values?.length}>
      <div>
        <dt>{props.name}</dt>
        <For each={props.values}>{(value) => <dd class="issue-chip">{value}</dd>}</For>
      </div>
    </Show>
  )
}

export function IssuePanel(props: { scope: string; issue: LoadedIssue }): JSX.Element {
  const name = (): string => issueLabel(props.issue.key)
  const address = (): string | undefined => props.issue.url?.match(/^https?:\/\/.+/)?.[0]
  const latest = (): string | undefined =>
    [props.issue.fetchedAt, props.issue.updatedAt]
      .filter((time) => time !== undefined)
      .toSorted()
      .at(-1)
  return (
    <section class="issue-panel" aria-label={words.panel(name())}>
      <div class="issue-line">
        <Icon name="issue" />
        <Show when={address()} fallback={<span class="issue-key">{name()}</span>}>
          <a class="issue-key" href={address()} title={address()} target="_blank" rel="noopener noreferrer">
            {name()}
            <Icon name="arrow" />
          </a>
        </Show>
        <Show when={props.issue.status}>
          <span class="issue-status truncated">{props.issue.status}</span>
        </Show>
        <Show when={latest()}>
          {(at) => (
            <span class="issue-age">
              {at() === props.issue.fetchedAt ? words.fetched : words.updated} <TimeAgo at={at()} />
            </span>
          )}
        </Show>
      </div>
      <Show when={props.issue.title}>
        <h2>{props.issue.title}</h2>
      </Show>
      <dl class="issue-facts">
        <Fact name={words.project} value={props.issue.project} />
        <Fact name={words.milestone} value={props.issue.milestone} />
        <Fact name={words.assignee} value={props.issue.assignee} />
        <Chips name={words.labels} values={props.issue.labels} />
        <Chips name={words.details} values={props.issue.details} />
      </dl>
      <Show when={props.issue.Description} keyed>
        {(Part) => <Part scope={props.scope} markdown={props.issue.description ?? ''} />}
      </Show>
      <Show when={props.issue.error}>
        <div class="issue-error" role="status">
          <Icon name="alert" />
          <div>
            <p>{props.issue.error}</p>
            <p>
              {words.retry} <code>dailies issue {props.issue.key} --refresh</code>
            </p>
          </div>
        </div>
      </Show>
    </section>
  )
}
