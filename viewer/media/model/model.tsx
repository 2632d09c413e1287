import type { ModelViewerElement } from '@google/model-viewer'
import { createSignal, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../../schemas/site.ts'
import { SurfacePicker } from '../../annotate/picking/model/surface-picker.tsx'
import { lifetime } from '../lifetime.ts'
import { fault, obstacle, type Problem } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { explainLoadError } from '../request.ts'
import { refuseAbove } from '../size-limit.ts'
import { type View, viewOf } from '../view.ts'
import { words } from '../words.ts'
import { createAnimation } from './animation.ts'
import { AnimationControls } from './animation-controls.tsx'
import { inspectGltf } from './inspect-gltf.ts'
import { loadModelViewer } from './model-viewer.ts'
import './model.css'

const MOST_BYTES = 512 * 1024 * 1024
const FIRST_CAMERA = { orbit: '30deg 70deg auto', target: 'auto auto auto', fieldOfView: 'auto' }

/** Gives an address that model-viewer can load for as long as it is `wanted`, and the side files that are missing. */
async function prepare(item: SiteItem, wanted: AbortSignal): Promise<{ src: string; missing: string[] }> {
  refuseAbove(MOST_BYTES, item)
  if (item.mime.startsWith('model/gltf')) return { src: item.url, missing: await inspectGltf(item) }
  const { convertToGlb } = await import('./convert-to-glb.ts')
  const { glb, missing } = await convertToGlb(item, wanted)
  wanted.throwIfAborted()
  const src = URL.createObjectURL(glb)
  wanted.addEventListener('abort', () => URL.revokeObjectURL(src))
  return { src, missing }
}

function cameraOf(viewer: ModelViewerElement): View['camera'] {
  return {
    orbit: viewer.getCameraOrbit().toString(),
    target: viewer.getCameraTarget().toString(),
    fieldOfView: `${viewer.getFieldOfView()}deg`,
  }
}

function Controls(props: RendererProps & { viewer: ModelViewerElement }): JSX.Element {
  const { item, viewer, pointing } = props
  const view = viewOf(item)
  const animation = createAnimation(viewer, view)
  const names = viewer.availableAnimations
  return (
    <>
      {pointing && <SurfacePicker pointing={pointing} viewer={viewer} animation={animation} view={view} />}
      {names.length > 0 && <AnimationControls item={item} names={names} animation={animation} />}
    </>
  )
}

export default function Model(props: RendererProps): JSX.Element {
  const { item } = props
  const view = viewOf(item)
  const alive = lifetime()
  const [viewer, setViewer] = createSignal<ModelViewerElement>()
  const [loaded, setLoaded] = createSignal(false)
  const [flaw, setFlaw] = createSignal<Problem>()

  async function mount(): Promise<void> {
    const Viewer = await loadModelViewer()
    const { src, missing } = await prepare(item, alive)
    if (alive.aborted) return
    if (missing.length > 0) props.onFlaw(setFlaw(fault((said) => said.missing(missing))))
    const camera = view.camera ?? FIRST_CAMERA
    const element = Object.assign(new Viewer(), {
      src,
      alt: item.name,
      loading: 'eager',
      cameraControls: true,
      interactionPrompt: 'none',
      cameraOrbit: camera.orbit,
      cameraTarget: camera.target,
      fieldOfView: camera.fieldOfView,
      // In the feed, the wheel and a vertical swipe scroll the page.
      disableZoom: !props.fullScreen,
      touchAction: props.fullScreen ? 'none' : 'pan-y',
    })
    element.addEventListener('load', () => setLoaded(true))
    element.addEventListener('camera-change', (event) => {
      if ((event as CustomEvent<{ source: string }>).detail.source === 'user-interaction')
        view.camera = cameraOf(element)
    })
    element.addEventListener('error', (event) => {
      const isLost = (event as unknown as CustomEvent<{ type: string }>).detail.type === 'webglcontextlost'
      if (isLost) props.onFailure(obstacle(({ webgl }) => webgl))
      else
        explainLoadError(
          item.url,
          fault(({ model }) => model()),
        ).catch(props.onFailure)
    })
    setViewer(element)
  }

  mount().catch(props.onFailure)

  return (
    <div class="model">
      <Show when={!loaded()}>
        <p class="stage-message">{words.loadingModel}</p>
      </Show>
      {viewer()}
      <Show when={flaw()}>{(problem) => <p class="model-flaw">{problem().shown}</p>}</Show>
      <Show when={loaded() && viewer()}>{(element) => <Controls {...props} viewer={element()} />}</Show>
    </div>
  )
}
