import { For, type JSX, Show } from 'solid-js'
import type { Alarms } from '../../schemas/site-claims.ts'
import { language } from '../text/language.ts'
import { formatCount } from '../text/numbers.ts'
import { VerdictIcon } from './verdict-icon.tsx'
import './alarm-badge.css'

const ALARMS = ['contradicted', 'stale'] as const

function describe(alarm: keyof Alarms, count: number): string {
  if (language === 'ja') return `${alarm === 'stale' ? '古い' : '矛盾する'}申告 ${formatCount(count)} 件`
  return `${formatCount(count)} ${alarm} ${count === 1 ? 'claim' : 'claims'}`
}

export default function AlarmBadge(props: { alarms: Alarms }): JSX.Element {
  return (
    <For each={ALARMS}>
      {(alarm) => (
        <Show when={props.alarms[alarm]}>
          {(count) => (
            <span
              class="alarm-badge"
              data-alarm={alarm}
              role="img"
              aria-label={describe(alarm, count())}
              title={describe(alarm, count())}
            >
              <VerdictIcon verdict={alarm} />
              {formatCount(count())}
            </span>
          )}
        </Show>
      )}
    </For>
  )
}
