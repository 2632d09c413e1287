import { For, type JSX } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import { asModal } from '../controls/modal.ts'
import { strings } from '../text/strings.ts'
import { setHelpOpen, type Shortcut, SHORTCUTS } from './key-table.ts'
import { words } from './words.ts'
import './help.css'

function Group(props: { name: Shortcut['group'] }): JSX.Element {
  return (
    <section>
      <h3>{words.groups[props.name]}</h3>
      <dl>
        <For each={SHORTCUTS.filter(({ group }) => group === props.name)}>
          {({ name, keys, caps = keys }) => (
            <div>
              <dt>{words.does[name]}</dt>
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
        <IconButton icon="close" label={strings.fullScreen.close} onClick={close} />
      </header>
      <div class="help-groups">
        <For each={[...new Set(SHORTCUTS.map(({ group }) => group))]}>{(name) => <Group name={name} />}</For>
      </div>
    </dialog>
  )
}
