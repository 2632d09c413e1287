import { createMemo, type JSX, Match, Show, Switch } from 'solid-js'
import { Notice } from '../notice/notice.tsx'
import { linkTo, route } from '../route.ts'
import { strings } from '../text/strings.ts'
import { useChangeKeys } from './change-keys.ts'
import { editsOf } from './describe.ts'
import { EditList } from './edit-list.tsx'
import { EditPane, type PaneControls } from './edit-pane.tsx'
import { prefers, togglePreference } from './preferences.ts'
import { createQueue, type Queue } from './queue.ts'
import { Toggle } from './toggle.tsx'
import { words } from './words.ts'
import './changes-tab.css'

function QueueBar(props: { queue: Queue }): JSX.Element {
  const { queue } = props
  const count = (name: 'edits' | 'files' | 'unseen' | 'cleared'): number => queue.window()?.[name] ?? 0
  return (
    <div class="queue-bar">
      <p>
        <Show when={queue.window()}>
          <strong>{words.counts(count('edits'), count('files'))}</strong>
        </Show>
        <Show when={count('unseen')}>{(unseen) => <span>{words.unseenCount(unseen())}</span>}</Show>
        <Show when={route().until}>
          <span>{words.range}</span>
          <a href={linkTo({ scope: route().scope, post: route().until })}>{words.toPost}</a>
          <a href={linkTo({ scope: route().scope, tab: 'changes' })}>{words.toAll}</a>
        </Show>
      </p>
      <div class="changes-actions">
        <Toggle
          action="follow"
          label={words.following}
          on={queue.isFollowing()}
          onToggle={() => queue.follow(!queue.isFollowing())}
        />
        <Toggle
          action="by-file"
          label={words.byFile}
          on={prefers('byFile')}
          onToggle={() => togglePreference('byFile')}
        />
        <Show when={count('cleared') > 0 && !route().until}>
          <Toggle
            action="cleared"
            label={words.showCleared}
            on={queue.withCleared()}
            onToggle={queue.toggleCleared}
          />
        </Show>
        <button
          type="button"
          class="button"
          disabled={count('unseen') === 0}
          onClick={() => queue.markSeen()}
        >
          {words.allSeen}
        </button>
        <Show when={!route().until}>
          <button type="button" class="button" disabled={count('edits') === 0} onClick={queue.clear}>
            {words.clear}
          </button>
        </Show>
      </div>
    </div>
  )
}

export default function ChangesTab(): JSX.Element {
  const queue = createQueue()
  let pane: PaneControls | undefined
  useChangeKeys(queue, () => queue.current() && pane)
  const sides = createMemo(() => {
    const row = queue.current()
    return (
      row &&
      editsOf(row)
        .map(({ id }) => id)
        .join()
    )
  })

  return (
    <section class="changes" aria-label={words.title}>
      <QueueBar queue={queue} />
      <Switch>
        <Match when={queue.current()}>
          {(row) => (
            <div class="changes-body">
              <EditList queue={queue} />
              <Show when={sides()} keyed>
                {(_sides) => <EditPane ref={(controls) => (pane = controls)} row={row()} queue={queue} />}
              </Show>
            </div>
          )}
        </Match>
        <Match when={queue.failed()}>
          <Notice icon="alert" words={words.failed} commands={[strings.commands.open]}>
            <button type="button" class="button" onClick={queue.reload}>
              {words.retry}
            </button>
          </Notice>
        </Match>
        <Match when={queue.window()}>
          {(window) => <Notice icon="check" words={window().cleared > 0 ? words.allCleared : words.empty} />}
        </Match>
      </Switch>
    </section>
  )
}
