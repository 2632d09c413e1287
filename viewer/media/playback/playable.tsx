// A video or a sound plays as it is if the browser can, and otherwise from a copy that the watcher converts.
import { createEffect, createSignal, type JSX, Show } from 'solid-js'
import { isExport } from '../../watcher/mode.ts'
import { connection, onWatcherMessage, transmit } from '../../watcher/socket.ts'
import { conversionProblem, fault, obstacle, type Problem } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { confirmServed, explainLoadError } from '../request.ts'
import { words } from '../words.ts'

export interface Source {
  url: string
  /** Call it when the browser cannot play `url`. `problem` is shown if no other copy is left to try. */
  onUnplayable: (problem?: Problem) => void
}

function Converting(props: RendererProps & { onDone: (url: string) => void }): JSX.Element {
  const { item, post } = props
  const [progress, setProgress] = createSignal<number>()

  // On each connection, since a restarted watcher has forgotten the request.
  createEffect(() => {
    if (post && connection() === 'live')
      transmit({ type: 'convert', projectId: post.projectId, post: post.id, item: item.id })
  })

  onWatcherMessage((message) => {
    if (message.type !== 'conversion' || message.item !== item.id) return
    const { conversion } = message
    if (conversion.state === 'running') setProgress((known) => conversion.progress ?? known)
    else if (conversion.state === 'done') props.onDone(conversion.url)
    else if (conversion.state === 'failed') props.onFailure(conversionProblem(conversion.reason))
    else props.onFailure(obstacle(({ needsFfmpeg }) => needsFfmpeg))
  })

  return (
    <div class="stage-message">
      <p>{words.converting}</p>
      <Show when={progress()} fallback={<progress aria-label={words.converting} />}>
        {(share) => <progress aria-label={words.converting} value={share()} />}
      </Show>
    </div>
  )
}

export function Playable(props: RendererProps & { children: (source: Source) => JSX.Element }): JSX.Element {
  const { item } = props
  const [url, setUrl] = createSignal<string | undefined>(item.url)

  async function fallBack(failed: string, problem = fault(({ unplayable }) => unplayable)): Promise<void> {
    if (failed !== item.url) return explainLoadError(failed, problem)
    if (isExport && !item.playable) throw obstacle(({ notConverted }) => notConverted)
    await confirmServed(failed)
    if (url() === failed) setUrl(isExport ? item.playable : undefined)
  }

  return (
    <Show when={url()} keyed fallback={<Converting {...props} onDone={setUrl} />}>
      {(current) =>
        props.children({
          url: current,
          onUnplayable: (problem) => void fallBack(current, problem).catch(props.onFailure),
        })
      }
    </Show>
  )
}
