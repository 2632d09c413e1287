import { createEffect, createMemo, For, type JSX, Match, on, Show, Switch } from 'solid-js'
import type { VerdictCounts } from '../../schemas/site-claims.ts'
import { Notice } from '../notice/notice.tsx'
import { linkTo, route, visit } from '../route.ts'
import { useTabKeys } from '../tabs/keys.ts'
import { formatCount } from '../text/numbers.ts'
import { strings } from '../text/strings.ts'
import { chosenVerdict, createClaims } from './listing.ts'
import { chosenRow, goToRow, keepingPlace, step } from './place.ts'
import { SessionClaims } from './session-claims.tsx'
import { VerdictIcon } from './verdict-icon.tsx'
import { words } from './words.ts'
import './claims-tab.css'

const FILTERS = [undefined, 'contradicted', 'stale', 'unverifiable', 'verified'] as const

function VerdictBar(props: { counts?: VerdictCounts }): JSX.Element {
  return (
    <nav class="verdict-bar link-bar" aria-label={words.filter}>
      <For each={FILTERS}>
        {(verdict) => (
          <a
            href={linkTo({ scope: route().scope, tab: 'claims', verdict })}
            data-verdict={verdict}
            aria-current={verdict === chosenVerdict() ? 'true' : undefined}
          >
            {verdict && <VerdictIcon verdict={verdict} />}
            {words.verdicts[verdict ?? 'all']}{' '}
            <span>{props.counts && formatCount(props.counts[verdict ?? 'all'])}</span>
          </a>
        )}
      </For>
    </nav>
  )
}

export default function ClaimsTab(): JSX.Element {
  let isSeeking = false
  /** A linked statement may come only with a later load. */
  function seek(): void {
    const row = isSeeking ? chosenRow() : undefined
    if (!row) return
    isSeeking = false
    goToRow(row, 'center')
  }
  const claims = createClaims((change) => {
    keepingPlace(change)
    seek()
  })
  const { listing } = claims
  createEffect(
    on(createMemo(visit), () => {
      isSeeking = route().claim !== undefined
      // Once a fold that holds the statement has opened.
      if (isSeeking) queueMicrotask(seek)
      else scrollTo(0, 0)
    }),
  )
  useTabKeys(words.title, [
    {
      does: words.keys.step,
      keys: ['j', 'k'],
      repeats: true,
      run: (by) => !step(by) && by > 0 && listing()?.older && claims.showOlder(),
    },
    {
      does: words.keys.edit,
      keys: ['e'],
      run: () => chosenRow()?.querySelector<HTMLElement>('.later-edit a')?.click(),
    },
  ])

  return (
    <section class="claims" aria-label={words.title}>
      <VerdictBar counts={listing()?.counts} />
      <Switch>
        <Match when={claims.failed() && !listing()?.sessions.length}>
          <Notice icon="alert" words={words.failed} commands={[strings.commands.open]}>
            <button type="button" class="button" onClick={claims.reload}>
              {words.retry}
            </button>
          </Notice>
        </Match>
        <Match when={listing()?.sessions.length === 0}>
          <Notice icon="check" words={listing()?.counts.all ? words.noneWithVerdict : words.empty} />
        </Match>
        <Match when={listing()}>
          {(shown) => (
            <div class="claims-list">
              <For each={shown().sessions}>
                {(session) => <SessionClaims session={session} verdict={shown().verdict} />}
              </For>
              <Show when={shown().older > 0}>
                <button type="button" class="button" onClick={claims.showOlder}>
                  {words.olderSessions(shown().older)}
                </button>
              </Show>
            </div>
          )}
        </Match>
      </Switch>
    </section>
  )
}
