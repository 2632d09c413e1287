import {
  type Component,
  createEffect,
  createMemo,
  createSignal,
  ErrorBoundary,
  type JSX,
  lazy,
  Show,
  useContext,
} from 'solid-js'
import type { MediaKind } from '../../schemas/records.ts'
import { Icon } from '../controls/icon.tsx'
import { watchViewport } from '../controls/viewport.ts'
import { mayMove } from '../files/layout.ts'
import { PostContext } from '../post/post-context.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { connection, onWatcherMessage, transmit } from '../watcher/socket.ts'
import { lifetime } from './lifetime.ts'
import { Picture } from './picture/picture.tsx'
import { fault, obstacle, Problem, problemWords } from './problem.ts'
import type { MediaProps, RendererProps } from './renderer.ts'
import './media.css'

interface Medium {
  /** Absent for pictures, which must not wait for a script. */
  load?: () => Promise<{ default: Component<RendererProps> }>
  /** At once; from when it first nears the viewport; or only while it is near. */
  mounted: 'always' | 'onceNear' | 'whileNear'
}

const MEDIA: Record<MediaKind, Medium> = {
  image: { mounted: 'always' },
  video: { load: () => import('./video/video-player.tsx'), mounted: 'whileNear' },
  frames: { load: () => import('./frames/clip-player.tsx'), mounted: 'whileNear' },
  audio: { load: () => import('./audio/audio-player.tsx'), mounted: 'onceNear' },
  model: { load: () => import('./model/model.tsx'), mounted: 'whileNear' },
  text: { load: () => import('./text/text-file.tsx'), mounted: 'onceNear' },
  html: { load: () => import('./html/html-frame.tsx'), mounted: 'whileNear' },
  pdf: { load: () => import('./pdf/pdf-document.tsx'), mounted: 'whileNear' },
  file: { load: () => import('./download-card.tsx'), mounted: 'always' },
}

const MOVING_PICTURE: Medium = { load: () => import('./picture/moving-picture.tsx'), mounted: 'always' }

function Failure(props: { problem: Problem; onRetry: () => void }): JSX.Element {
  return (
    <div class="stage-message">
      <Icon name="alert" />
      <p title={props.problem.shown}>{props.problem.shown}</p>
      <Show when={!props.problem.inFile && !isExport}>
        <button type="button" class="button" onClick={() => props.onRetry()}>
          {problemWords.retry}
        </button>
      </Show>
    </div>
  )
}

/** One attempt at showing the file. What its unfinished work reports after it has gone is dropped. */
function Attempt(props: RendererProps & Pick<Medium, 'load'>): JSX.Element {
  // Made anew each time, since `lazy` remembers a failed load.
  const Renderer = props.load ? lazy(props.load) : Picture
  const alive = lifetime()

  function fail(error: unknown): undefined {
    if (!alive.aborted) props.onFailure(error)
  }

  return (
    <ErrorBoundary fallback={fail}>
      <Renderer {...props} onFailure={fail} />
    </ErrorBoundary>
  )
}

function Stage(props: MediaProps): JSX.Element {
  const { item } = props
  const post = props.post ?? useContext(PostContext)?.post
  const { load, mounted } =
    props.pointing && mayMove(item) ? MOVING_PICTURE : (MEDIA[item.kind] ?? MEDIA.file)
  const [near, watch] = watchViewport('near')
  const shown = createMemo((was) => mounted === 'always' || near() || (was && mounted === 'onceNear'), false)
  // An empty log or marker file is often meant to be so.
  const isBlank = item.size === 0 && item.kind !== 'text' && item.kind !== 'file'
  const [failure, setFailure] = createSignal(isBlank ? fault((words) => words.empty) : undefined)
  const [flaw, setFlaw] = createSignal<Problem>()

  function fail(error: unknown): void {
    if (error instanceof Problem) return void setFailure(error)
    console.error(error)
    setFailure(obstacle((words) => words.renderer))
  }

  // Sent again on each connection, since nothing confirms it. The watcher tells the agent once.
  createEffect(() => {
    const problem = failure() ?? flaw()
    if (!post || !problem?.inFile || connection() !== 'live') return
    transmit({
      type: 'failure',
      projectId: post.projectId,
      post: post.id,
      item: item.id,
      reason: problem.message,
    })
  })

  onWatcherMessage(({ type }) => {
    if (type === 'hello' && !failure()?.inFile) setFailure(undefined)
  })

  return (
    <div ref={(stage) => mounted !== 'always' && watch(stage)} class="stage" data-medium={item.kind}>
      <Show
        when={failure()}
        fallback={
          <Show when={shown()}>
            <Attempt {...props} post={post} load={load} onFailure={fail} onFlaw={setFlaw} />
          </Show>
        }
      >
        {(problem) => <Failure problem={problem()} onRetry={() => setFailure(undefined)} />}
      </Show>
    </div>
  )
}

/** Shows any file on a stage, whose size the parent sets. */
export function Media(props: MediaProps): JSX.Element {
  return (
    <Show when={props.item.pruned} fallback={<Stage {...props} />}>
      <div class="stage">
        <div class="stage-message">
          <Icon name="file" />
          <p>{strings.file.pruned}</p>
        </div>
      </div>
    </Show>
  )
}
