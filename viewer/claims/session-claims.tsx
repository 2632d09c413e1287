import { createEffect, createMemo, createSignal, For, type JSX, Show } from 'solid-js'
import { placeName } from '../../schemas/place-names.ts'
import type { Verdict } from '../../schemas/claims.ts'
import { alarmOf, hasVerdict, type Statement } from '../../schemas/site-claims.ts'
import { Icon } from '../controls/icon.tsx'
import { linkTo, route } from '../route.ts'
import { sessionLabel } from '../state/scope-path.ts'
import { TimeAgo } from '../text/time-ago.tsx'
import AlarmBadge from './alarm-badge.tsx'
import type { ListedSession } from './listing.ts'
import { StatementRow } from './statement-row.tsx'
import { words } from './words.ts'
import './session-claims.css'

/** Among other sessions, one shows this many statements, besides those that raise an alarm. */
const FIRST_STATEMENTS = 3
const STATEMENTS_PER_STEP = 50

function Statements(props: { statements: Statement[]; scope: string }): JSX.Element {
  const [steps, setSteps] = createSignal(0)
  // Once shown, a statement stays, so that nothing is taken from under the reader.
  const shown = createMemo<Statement[]>((before) => {
    const limit = FIRST_STATEMENTS + (steps() + Number(route().scope === props.scope)) * STATEMENTS_PER_STEP
    const stays = new Set(before)
    const alarming = new Set(props.statements.filter(alarmOf).slice(0, STATEMENTS_PER_STEP))
    return props.statements.filter(
      (one, position) => position < limit || alarming.has(one) || stays.has(one) || one.key === route().claim,
    )
  }, [])
  const hidden = (): number => props.statements.length - shown().length
  return (
    <>
      <For each={shown()}>{(statement) => <StatementRow statement={statement} scope={props.scope} />}</For>
      <Show when={hidden() > 0}>
        <button type="button" class="claims-more" onClick={() => setSteps(steps() + 1)}>
          <Icon name="plus" />
          {words.earlier(hidden())}
        </button>
      </Show>
    </>
  )
}

export function SessionClaims(props: { session: ListedSession; verdict?: Verdict }): JSX.Element {
  const { session } = props
  const matching = (closing: boolean): Statement[] =>
    session.statements.filter(
      (one) => one.closing === closing && (!props.verdict || hasVerdict(one, props.verdict)),
    )
  const [closing, midTurn] = [createMemo(() => matching(true)), createMemo(() => matching(false))]
  const [chosen, setChosen] = createSignal<boolean>()
  const isOpen = (): boolean => chosen() ?? (closing().length === 0 || props.verdict !== undefined)
  createEffect(() => midTurn().some(({ key }) => key === route().claim) && setChosen(true))

  return (
    <section class="session-claims" data-session={session.session}>
      <header>
        <h2 class="truncated">
          <a
            href={linkTo({ scope: session.scope, tab: 'claims', verdict: props.verdict })}
            title={session.title}
          >
            {session.title || sessionLabel(session.session)}
          </a>
        </h2>
        <AlarmBadge alarms={session.alarms} />
        <p>
          <span class="truncated">
            {session.project} / {placeName(session)}
          </span>
          <code title={session.session}>{session.session.slice(0, 8)}</code>
          <TimeAgo at={session.time} />
        </p>
      </header>
      <Statements statements={closing()} scope={session.scope} />
      <Show when={midTurn().length > 0}>
        <button
          type="button"
          class="claims-more"
          aria-expanded={isOpen()}
          onClick={() => setChosen(!isOpen())}
        >
          <Icon name="chevronRight" />
          {words.alongTheWay(midTurn().length)}
        </button>
        <Show when={isOpen()}>
          <Statements statements={midTurn()} scope={session.scope} />
        </Show>
      </Show>
    </section>
  )
}
