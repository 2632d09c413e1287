// Two scripts come soon after the first paint, so that they are there if the watcher stops, or sooner if they are needed.
import { createSignal, type JSX, Show, untrack } from 'solid-js'
import type { Excerpt } from '../../schemas/records.ts'
import type { SitePost } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { strings } from '../text/strings.ts'
import { onStale } from '../watcher/socket.ts'

type Excerpts = typeof import('../question/excerpt.tsx')
type Actions = typeof import('./actions.ts')

const [excerpts, setExcerpts] = createSignal<Excerpts>()
const [actions, setActions] = createSignal<Actions>()

export { actions }

const loadExcerpts = async (): Promise<Excerpts> => setExcerpts(await import('../question/excerpt.tsx'))
const loadActions = async (): Promise<Actions> => setActions(await import('./actions.ts'))
const fetchExcerpts = (): void => void loadExcerpts().catch(console.warn)

export function fetchDeferred(): void {
  fetchExcerpts()
  loadActions().catch(console.warn)
}

/** At once if the script is there, since Safari lets a page copy only during the click. */
export function withDeferred(act: (loaded: Actions) => unknown): void {
  const loaded = untrack(actions)
  if (loaded) act(loaded)
  else loadActions().then(act, () => toast(strings.connection.partMissing, { isProblem: true }))
}

/** Awaited before posts are shown, so that each has its whole height from the start. */
export async function prepareToShow(posts: readonly SitePost[]): Promise<void> {
  const options = posts.flatMap(({ questions }) => questions).flatMap((question) => question.options)
  if (options.some(({ excerpt }) => excerpt)) await loadExcerpts()
}

export function DeferredExcerpt(props: { excerpt: Excerpt }): JSX.Element {
  // A post that was pushed has not waited for the script.
  if (!excerpts()) {
    fetchExcerpts()
    onStale(fetchExcerpts)
  }
  return (
    <Show when={excerpts()} keyed>
      {({ ExcerptView }) => <ExcerptView excerpt={props.excerpt} />}
    </Show>
  )
}
