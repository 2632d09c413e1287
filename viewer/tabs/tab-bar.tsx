import { For, type JSX, Show } from 'solid-js'
import type { Alarms } from '../../schemas/site-claims.ts'
import { ALL_SCOPE, WAITING_SCOPE } from '../../schemas/site.ts'
import AlarmBadge from '../claims/alarm-badge.tsx'
import { linkTo, route } from '../route.ts'
import { totalOf } from '../state/overview.ts'
import { scopePath } from '../state/scope-path.ts'
import { language } from '../text/language.ts'
import { currentTab, shownTabs, type Tab } from './table.ts'
import './tab-bar.css'

const words: Record<Tab['name'] | 'feed' | 'tabs', string> =
  language === 'ja'
    ? { tabs: 'タブ', feed: 'フィード', changes: '変更', claims: '申告', devlog: '開発ログ' }
    : { tabs: 'Tabs', feed: 'Feed', changes: 'Changes', claims: 'Claims', devlog: 'Devlog' }

/** Only posts can be waiting. */
const scopeFor = (tab?: Tab): string => (tab && route().scope === WAITING_SCOPE ? ALL_SCOPE : route().scope)

const alarms = (): Alarms =>
  scopePath().at(-1) ?? { contradicted: totalOf('contradicted'), stale: totalOf('stale') }

export default function TabBar(): JSX.Element {
  const tabs = (): (Tab | undefined)[] => [undefined, ...shownTabs()]
  const next = (): Tab | undefined => tabs()[tabs().indexOf(currentTab()) + 1]
  return (
    <nav class="tab-bar link-bar" aria-label={words.tabs}>
      <For each={tabs()}>
        {(tab) => (
          <a
            href={linkTo({ scope: scopeFor(tab), tab: tab?.name })}
            aria-current={tab === currentTab() ? 'page' : undefined}
            data-action={tab === next() ? 'next-tab' : undefined}
          >
            {words[tab?.name ?? 'feed']}
            <Show when={tab?.name === 'claims'}>
              <AlarmBadge alarms={alarms()} />
            </Show>
          </a>
        )}
      </For>
    </nav>
  )
}
