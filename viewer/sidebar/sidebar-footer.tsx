import { type JSX, Show } from 'solid-js'
import { notifies, toggleNotifications } from '../attention/notifications.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { setHelpOpen } from '../keys/key-table.ts'
import { language, switchLanguage } from '../text/language.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { connection } from '../watcher/socket.ts'

/** Named in itself, for someone who cannot read the present one. */
const OTHER_LANGUAGE = { en: ['ja', '日本語'], ja: ['en', 'English'] } as const

export function SidebarFooter(): JSX.Element {
  const [other, otherName] = OTHER_LANGUAGE[language]
  return (
    <footer>
      <Show when={!isExport} fallback={<span class="sidebar-state">{strings.sidebar.readOnly}</span>}>
        <span class="sidebar-state" role="status" data-connection={connection()}>
          {strings.connection[connection()]}
        </span>
      </Show>
      <button type="button" class="icon-button language" lang={other} onClick={() => switchLanguage(other)}>
        {otherName}
      </button>
      <Show when={!isExport}>
        <button
          type="button"
          class="icon-button"
          role="switch"
          aria-checked={notifies()}
          aria-label={strings.notifications.name}
          title={strings.notifications.name}
          onClick={() => void toggleNotifications()}
        >
          <Icon name={notifies() ? 'bell' : 'bellOff'} />
        </button>
      </Show>
      <IconButton icon="help" label={strings.keys.title} onClick={() => setHelpOpen(true)} />
    </footer>
  )
}
