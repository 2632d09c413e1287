import { createSignal, type JSX, onCleanup } from 'solid-js'
import { prefersStillness } from '../controls/viewport.ts'
import { strings } from '../text/strings.ts'
import { DECODERS_FOLDER, MESHOPT_SCRIPT } from './decoders.ts'
import type { RendererProps } from './renderer.ts'

const besidePage = (path: string): string => new URL(path, document.baseURI).href

// model-viewer reads these from a global, and without them it asks a CDN.
Object.assign(self, {
  ModelViewerElement: {
    dracoDecoderLocation: besidePage(DECODERS_FOLDER),
    ktx2TranscoderLocation: besidePage(DECODERS_FOLDER),
    meshoptDecoderLocation: besidePage(MESHOPT_SCRIPT),
    lottieLoaderLocation: besidePage(DECODERS_FOLDER),
  },
})

let webgl: boolean | undefined

function hasWebgl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2')
  context?.getExtension('WEBGL_lose_context')?.loseContext()
  return context !== null
}

export default function Model(props: RendererProps): JSX.Element {
  const [viewer, setViewer] = createSignal<HTMLElement>()
  const [loaded, setLoaded] = createSignal(false)
  let removed = false
  onCleanup(() => (removed = true))

  async function mount(): Promise<void> {
    if (!(webgl ??= hasWebgl())) return props.onFailure(strings.failure.webgl)
    const { ModelViewerElement } = await import('@google/model-viewer')
    if (removed) return
    const element = Object.assign(new ModelViewerElement(), {
      src: props.item.url,
      alt: props.item.name,
      loading: 'eager',
      cameraControls: true,
      autoplay: !prefersStillness(),
      interactionPrompt: 'none',
      cameraOrbit: '30deg 70deg auto',
      // In the feed, the wheel and a vertical swipe scroll the page.
      disableZoom: !props.fullScreen,
      touchAction: props.fullScreen ? 'none' : 'pan-y',
    })
    element.style.setProperty('--progress-bar-color', 'transparent')
    element.addEventListener('load', () => setLoaded(true))
    element.addEventListener('error', () => props.onFailure(strings.failure.model))
    setViewer(element)
  }

  mount().catch(() => props.onFailure(strings.failure.renderer))

  return (
    <>
      <p class="stage-message">{loaded() ? '' : strings.file.loadingModel}</p>
      {viewer()}
    </>
  )
}
