import { type Component, createMemo, createSignal, ErrorBoundary, type JSX, lazy, Show } from 'solid-js'
import { Dynamic } from 'solid-js/web'
import type { MediaKind } from '../../schemas/records.ts'
import type { SiteItem } from '../../schemas/site.ts'
import { Icon } from '../controls/icon.tsx'
import { watchViewport } from '../controls/viewport.ts'
import { strings } from '../text/strings.ts'
import { onWatcherMessage } from '../watcher/socket.ts'
import { AudioPlayer } from './audio-player.tsx'
import { DownloadCard } from './download-card.tsx'
import { HtmlFrame } from './html-frame.tsx'
import { Picture } from './picture.tsx'
import type { MediaProps, RendererProps } from './renderer.ts'
import { TextFile } from './text-file.tsx'
import { VideoPlayer } from './video-player.tsx'
import './media.css'

interface Medium {
  renderer: Component<RendererProps>
  /** At once; from when it first nears the viewport; or only while it is near. */
  mounted: 'always' | 'onceNear' | 'whileNear'
}

const MEDIA: Record<MediaKind, Medium> = {
  image: { renderer: Picture, mounted: 'always' },
  video: { renderer: VideoPlayer, mounted: 'onceNear' },
  frames: { renderer: Picture, mounted: 'always' },
  audio: { renderer: AudioPlayer, mounted: 'onceNear' },
  model: { renderer: lazy(() => import('./model.tsx')), mounted: 'whileNear' },
  text: { renderer: TextFile, mounted: 'onceNear' },
  html: { renderer: HtmlFrame, mounted: 'onceNear' },
  pdf: { renderer: DownloadCard, mounted: 'always' },
  file: { renderer: DownloadCard, mounted: 'always' },
}

function Failure(props: { reason: string }): JSX.Element {
  return (
    <p class="stage-message">
      <Icon name="alert" />
      {props.reason}
    </p>
  )
}

/** Media elements report a failed request and an undecodable file alike, so this asks again. */
async function findRequestFailure({ url, size }: SiteItem): Promise<string | undefined> {
  if (size === 0) return strings.file.empty
  try {
    const response = await fetch(url, { headers: { range: 'bytes=0-0' }, cache: 'no-store' })
    return response.ok ? undefined : strings.failure.refused(response.status)
  } catch {
    return strings.failure.unreachable
  }
}

/** Shows any file on a stage, whose size the parent sets. */
export function Media(props: MediaProps): JSX.Element {
  const { renderer, mounted } = MEDIA[props.item.kind] ?? MEDIA.file
  const [near, watch] = watchViewport('near')
  const [failure, setFailure] = createSignal<string>()
  const shown = createMemo((was) => mounted === 'always' || near() || (was && mounted === 'onceNear'), false)

  async function fail(reason: string): Promise<void> {
    setFailure((await findRequestFailure(props.item)) ?? reason)
  }

  onWatcherMessage(({ type }) => {
    if (type === 'hello' && failure() === strings.failure.unreachable) setFailure(undefined)
  })

  return (
    <div ref={(stage) => mounted !== 'always' && watch(stage)} class="stage" data-medium={props.item.kind}>
      <Show when={!failure()} fallback={<Failure reason={failure() ?? ''} />}>
        <Show when={shown()}>
          <ErrorBoundary fallback={<Failure reason={strings.failure.renderer} />}>
            <Dynamic component={renderer} {...props} onFailure={(reason) => void fail(reason)} />
          </ErrorBoundary>
        </Show>
      </Show>
    </div>
  )
}
