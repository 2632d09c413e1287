import { type Component, createSignal, onCleanup, Show } from 'solid-js'
import type { IssueView } from '../../schemas/issue.ts'
import { loadData } from '../watcher/load-data.ts'
import { onStale, onWatcherMessage } from '../watcher/socket.ts'
import { IssuePanel, type LoadedIssue } from './issue-panel.tsx'

/** The Markdown parser is far larger than the panel, and many scopes never need it. */
async function load(scope: string): Promise<LoadedIssue | undefined> {
  const issue: IssueView | null = await loadData(`issue/${scope}`)
  if (!issue) return undefined
  const description = issue.description ? await import('./description.tsx') : undefined
  return { ...issue, Description: description?.Description }
}

/** Resolves once the panel can be drawn whole, so that it comes with the posts and does not push them down. */
export async function openIssue(scope: string): Promise<Component> {
  const [issue, setIssue] = createSignal<LoadedIssue>()
  let loads = 0

  async function reload(): Promise<void> {
    const started = ++loads
    try {
      const loaded = await load(scope)
      if (started === loads) setIssue(loaded)
    } catch (error) {
      console.warn(error)
    }
  }

  await reload()
  return () => {
    // A fetch may have ended while the posts were loading, and coming back to the tab counts as looking.
    const look = (): void => void (document.hidden || reload())
    look()
    document.addEventListener('visibilitychange', look)
    onCleanup(() => document.removeEventListener('visibilitychange', look))
    onStale(look)
    onWatcherMessage(({ type }) => type === 'issues' && look())
    return <Show when={issue()}>{(known) => <IssuePanel scope={scope} issue={known()} />}</Show>
  }
}
