// Two scripts come soon after the first paint, so that they are there if the watcher stops, or sooner if they are needed.
import { type Component, type ComponentProps, createComponent, createSignal, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { strings } from '../text/strings.ts'
import { onStale } from '../watcher/socket.ts'

type Parts = typeof import('./parts.ts')
type Actions = typeof import('./actions.ts')

const [deferred, setDeferred] = createSignal<Parts>()

let actions: Actions | undefined

export { deferred }

const load = async (): Promise<Parts> => setDeferred(await import('./parts.ts'))
const loadActions = async (): Promise<Actions> => (actions = await import('./actions.ts'))

export function fetchDeferred(): void {
  Promise.all([load(), loadActions()]).catch(console.warn)
}

/** At once if the script is there, since Safari lets a page copy only during the click. */
export function withDeferred(act: (actions: Actions) => unknown): void {
  if (actions) act(actions)
  else loadActions().then(act, () => toast(strings.connection.partMissing, { isProblem: true }))
}

/** Awaited before posts are shown, so that each has its whole height from the start. */
export async function prepareToShow(posts: readonly SitePost[]): Promise<void> {
  if (posts.some(({ questions, comments }) => questions.length + comments.length > 0)) await load()
}

function component<Name extends 'Note' | 'QuestionCard'>(name: Name): Component<ComponentProps<Parts[Name]>> {
  return (props) => {
    // A post that was pushed has not waited for the script.
    if (!deferred()) {
      fetchDeferred()
      onStale(fetchDeferred)
    }
    return (
      <Show when={deferred()} keyed>
        {(parts) => createComponent(parts[name] as Component<typeof props>, props)}
      </Show>
    )
  }
}

export const Note = component('Note')
export const QuestionCard = component('QuestionCard')
