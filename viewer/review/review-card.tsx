import { Index, type JSX, Match, Show, Switch } from 'solid-js'
import { idAt, ID_PREFIX } from '../../schemas/ids.ts'
import { AWAITING_ANSWER, type ReviewProgress } from '../../schemas/live.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { linkTo } from '../route.ts'
import { reviews } from '../state/reviews.ts'
import type { StoredMap } from '../state/stored-map.ts'
import { connection } from '../watcher/socket.ts'
import { words } from './words.ts'
import './review-card.css'

const MOST_WORKERS = 4

interface Of {
  review: ReviewProgress
}

const inDollars = (dollars: number): string => `$${dollars.toFixed(2)}`
const nameOf = (stage: string): string => words.stages[stage] ?? stage
const stageInHand = ({ stages }: ReviewProgress): ReviewProgress['stages'][number] | undefined =>
  stages.findLast(({ state }) => state === 'running')

/** Without the watcher, nothing says that the process still lives. */
function stateOf(review: ReviewProgress): ReviewProgress['state'] | 'unknown' | 'waiting' {
  if (review.state !== 'running') return review.state
  if (connection() !== 'live') return 'unknown'
  const stage = stageInHand(review)
  return stage?.name === 'decide' || stage?.detail === AWAITING_ANSWER ? 'waiting' : 'running'
}

function Stages(props: Of): JSX.Element {
  return (
    <ol class="review-stages" reversed>
      <Index each={props.review.stages.toReversed()}>
        {(stage) => (
          <li data-state={stage().state}>
            <Show when={stage().state !== 'running'} fallback={<span class="review-pulse" />}>
              <Icon name={stage().state === 'done' ? 'check' : 'minus'} />
            </Show>
            {nameOf(stage().name)}
          </li>
        )}
      </Index>
    </ol>
  )
}

function Workers(props: Of): JSX.Element {
  const more = (): number => props.review.workers.length - MOST_WORKERS
  return (
    <ul class="review-workers">
      <Index each={props.review.workers.slice(0, MOST_WORKERS)}>
        {(worker, at) => (
          <li>
            <span class="truncated">
              {nameOf(worker().name)}
              {at === MOST_WORKERS - 1 && more() > 0 && ` +${more()}`}
            </span>
            <span class="truncated">{worker().detail ?? words.thinking}</span>
          </li>
        )}
      </Index>
    </ul>
  )
}

function Doings(props: Of): JSX.Element {
  const state = (): string => stateOf(props.review)
  const found = (): string => words.found(props.review.findings, props.review.fixed)
  return (
    <Switch>
      <Match when={state() === 'finished'}>
        <p>
          {found()} {props.review.tests && words.tests[props.review.tests]}
        </p>
      </Match>
      <Match when={props.review.state !== 'running'}>
        <p class="truncated" title={props.review.problem}>
          {props.review.problem ?? words.resumable}
        </p>
        <code>dailies review --resume={props.review.id}</code>
      </Match>
      <Match when={state() === 'waiting'}>
        <p>
          {found()} {stageInHand(props.review)?.name === 'decide' ? words.choose : words.chooseCourse}
        </p>
      </Match>
      <Match when={state() === 'running'}>
        <Show
          when={props.review.workers.length > 0}
          fallback={<p class="truncated">{stageInHand(props.review)?.detail}</p>}
        >
          <Workers review={props.review} />
        </Show>
      </Match>
    </Switch>
  )
}

function Card(props: Of & { onDismiss: () => void }): JSX.Element {
  const state = (): ReturnType<typeof stateOf> => stateOf(props.review)
  const stateWords = { ...words.states, waiting: words.waiting, unknown: words.unknown }
  const changes = (): string =>
    linkTo({
      scope: props.review.projectId,
      tab: 'changes',
      since: idAt(ID_PREFIX.edit, props.review.started, '000000'),
    })
  return (
    <section class="review-card" data-state={state()} aria-label={words.title}>
      <header>
        <strong>{words.title}</strong>
        <span class="truncated">
          {props.review.project} / {props.review.lane}
          {props.review.round > 1 && ` · ${words.round(props.review.round)}`}
        </span>
        <span role="status">{stateWords[state()]}</span>
        <Show when={props.review.fixed > 0 || props.review.stages.some(({ name }) => name === 'fix')}>
          <a href={changes()}>{words.changes}</a>
        </Show>
        <Show when={props.review.state !== 'running'}>
          <IconButton icon="close" label={words.dismiss} onClick={props.onDismiss} />
        </Show>
      </header>
      <Stages review={props.review} />
      <span class="review-cost">
        {words.cost(inDollars(props.review.dollars), inDollars(props.review.budget), props.review.isEstimate)}
      </span>
      <div class="review-doings">
        <Doings review={props.review} />
      </div>
    </section>
  )
}

export default function ReviewCard(props: { id: string; dismissed: StoredMap<number> }): JSX.Element {
  return (
    <Show when={reviews()?.find(({ id }) => id === props.id)}>
      {(review) => (
        <Card review={review()} onDismiss={() => props.dismissed.set(review().projectId, review().updated)} />
      )}
    </Show>
  )
}
