import { For, type JSX } from 'solid-js'
import { ALL_SCOPE, WAITING_SCOPE } from '../../schemas/site.ts'
import { linkTo, route } from '../route.ts'
import { language } from '../text/language.ts'
import { currentTab, shownTabs, type Tab } from './table.ts'
import './tab-bar.css'

const words: Record<Tab['name'] | 'feed' | 'tabs', string> =
  language === 'ja'
    ? { tabs: 'タブ', feed: 'フィード', changes: '変更', devlog: '開発ログ' }
    : { tabs: 'Tabs', feed: 'Feed', changes: 'Changes', devlog: 'Devlog' }

/** Only posts can be waiting. */
const scopeFor = (tab?: Tab): string => (tab && route().scope === WAITING_SCOPE ? ALL_SCOPE : route().scope)

export default function TabBar(): JSX.Element {
  const tabs = (): (Tab | undefined)[] => [undefined, ...shownTabs()]
  const next = (): Tab | undefined => tabs()[tabs().indexOf(currentTab()) + 1]
  return (
    <nav class="tab-bar" aria-label={words.tabs}>
      <For each={tabs()}>
        {(tab) => (
          <a
            href={linkTo({ scope: scopeFor(tab), tab: tab?.name })}
            aria-current={tab === currentTab() ? 'page' : undefined}
            data-action={tab === next() ? 'next-tab' : undefined}
          >
            {words[tab?.name ?? 'feed']}
          </a>
        )}
      </For>
    </nav>
  )
}
