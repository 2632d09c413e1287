import { For, type JSX, Show } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import { asModal } from '../controls/modal.ts'
import { tabKeys } from '../tabs/keys.ts'
import { showsFeed } from '../tabs/table.ts'
import { strings } from '../text/strings.ts'
import { setHelpOpen, type Shortcut, SHORTCUTS } from './key-table.ts'
import { words } from './words.ts'
import './help.css'

function Group(props: { title: string; keys: { does: string; caps: string[] }[] }): JSX.Element {
  return (
    <section>
      <h3>{props.title}</h3>
      <dl>
        <For each={props.keys}>
          {({ does, caps }) => (
            <div>
              <dt>{does}</dt>
              <dd>
                <For each={caps.flatMap((cap) => (/^[A-Z]$/.test(cap) ? ['Shift', cap] : cap))}>
                  {(cap) => <kbd>{cap}</kbd>}
                </For>
              </dd>
            </div>
          )}
        </For>
      </dl>
    </section>
  )
}

function PageKeys(props: { group: Shortcut['group'] }): JSX.Element {
  const keys = SHORTCUTS.filter(
    ({ group, inEveryTab }) => group === props.group && (inEveryTab || showsFeed()),
  )
  return (
    <Show when={keys.length > 0}>
      <Group
        title={words.groups[props.group]}
        keys={keys.map(({ name, keys: own, caps = own }) => ({ does: words.does[name], caps }))}
      />
    </Show>
  )
}

export default function Help(): JSX.Element {
  const close = (): void => void setHelpOpen(false)
  return (
    <dialog
      ref={asModal(close)}
      class="help"
      aria-label={strings.keys.title}
      tabIndex={-1}
      onClick={({ target, currentTarget }) => target === currentTarget && close()}
    >
      <header>
        <h2>{strings.keys.title}</h2>
        <IconButton icon="close" label={words.close} onClick={close} />
      </header>
      <div class="help-groups">
        <For each={[...new Set(SHORTCUTS.map(({ group }) => group))]}>
          {(group) => <PageKeys group={group} />}
        </For>
        <Show when={tabKeys()}>{(own) => <Group {...own()} />}</Show>
      </div>
    </dialog>
  )
}
