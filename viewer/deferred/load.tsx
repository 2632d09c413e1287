// Three scripts come soon after the first paint, so that they are there if the watcher stops, or sooner if they are needed.
import { type Component, createComponent, createSignal, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { mayBeMarkdown } from '../text/may-be-markdown.ts'
import { strings } from '../text/strings.ts'
import { onStale } from '../watcher/socket.ts'

type Parts = typeof import('./parts.ts')
type Notes = typeof import('../notes/note.tsx')
type Actions = typeof import('./actions.ts')

const [deferred, setDeferred] = createSignal<Parts>()
const [notes, setNotes] = createSignal<Notes>()

let actions: Actions | undefined

export { deferred }

const load = async (): Promise<Parts> => setDeferred(await import('./parts.ts'))
const loadNotes = async (): Promise<Notes> => setNotes(await import('../notes/note.tsx'))
const loadActions = async (): Promise<Actions> => (actions = await import('./actions.ts'))

export function fetchDeferred(): void {
  Promise.all([load(), loadNotes(), loadActions()]).catch(console.warn)
}

/** At once if the script is there, since Safari lets a page copy only during the click. */
export function withDeferred(act: (actions: Actions) => unknown): void {
  if (actions) act(actions)
  else loadActions().then(act, () => toast(strings.connection.partMissing, { isProblem: true }))
}

const needsParts = ({ questions, note, comments }: SitePost): boolean =>
  questions.length > 0 ||
  mayBeMarkdown(note) ||
  comments.some(({ by, text }) => by === 'agent' && mayBeMarkdown(text))

/** Awaited before posts are shown, so that each has its whole height from the start. */
export async function prepareToShow(posts: readonly SitePost[]): Promise<void> {
  await Promise.all([
    posts.some(needsParts) && load(),
    posts.some(({ comments }) => comments.length > 0) && loadNotes(),
  ])
}

function component<Props extends object>(
  loaded: () => Component<Props> | undefined,
  loadScript: () => Promise<unknown>,
): Component<Props> {
  const fetchScript = (): void => void loadScript().catch(console.warn)
  return (props) => {
    // A post that was pushed has not waited for the script, nor has a note from an earlier version.
    if (!loaded()) {
      fetchScript()
      onStale(fetchScript)
    }
    return (
      <Show when={loaded()} keyed>
        {(Part) => createComponent(Part, props)}
      </Show>
    )
  }
}

export const LightMarkdown = component(() => deferred()?.Markdown, load)
export const Note = component(() => notes()?.Note, loadNotes)
export const QuestionCard = component(() => deferred()?.QuestionCard, load)
