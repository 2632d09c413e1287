// The deferred script comes soon after the first paint, so that it is there if the watcher stops, or sooner if it is needed.
import { type Component, type ComponentProps, createComponent, createSignal, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { strings } from '../text/strings.ts'
import { onStale } from '../watcher/socket.ts'

type Parts = typeof import('./parts.ts')

const [deferred, setDeferred] = createSignal<Parts>()

export { deferred }

const load = async (): Promise<Parts> => setDeferred(await import('./parts.ts'))

export function fetchDeferred(): void {
  load().catch(console.warn)
}

/** At once if the script is there, since Safari lets a page copy only during the click. */
export function withDeferred(act: (parts: Parts) => unknown): void {
  const parts = deferred()
  if (parts) act(parts)
  else load().then(act, () => toast(strings.connection.partMissing, { isProblem: true }))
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
