import type { ModelViewerElement } from '@google/model-viewer'
import type { JSX } from 'solid-js'
import { cameraNow, restoreCamera } from '../../annotate/picking/model/camera.ts'
import { clamp } from '../../clamp.ts'
import type { PairProps } from '../pair.ts'
import { useShortcuts, zoomKeys } from '../shortcuts.ts'
import { SideBySide } from '../side-by-side.tsx'
import { words } from '../words.ts'

const TURN = Math.PI / 12
const ZOOM_STEP = 1.25
/** As multiples of the distance at which the larger model fits. */
const NEAREST = 0.05
const FARTHEST = 2

/** In the models' own space, so that one that is larger looks larger. */
type Camera = ReturnType<typeof cameraNow>

/** Each model otherwise has its own limits, at which its camera would stop while the other went on. */
function limitAround({ radius }: Camera, viewer: ModelViewerElement): void {
  viewer.minCameraOrbit = `auto 0deg ${radius * NEAREST}m`
  viewer.maxCameraOrbit = `auto 180deg ${radius * FARTHEST}m`
  viewer.maxFieldOfView = '90deg'
}

/** Two models through one camera. */
export function Models(props: PairProps): JSX.Element {
  let row!: HTMLElement
  /** The view that fits the largest model so far. */
  let home: Camera | undefined
  let moved: Camera | undefined
  const viewers = (): ModelViewerElement[] =>
    [...row.querySelectorAll('model-viewer')].filter(({ loaded }) => loaded)

  function share(except?: ModelViewerElement): void {
    const camera = moved ?? home
    for (const viewer of viewers()) if (camera && viewer !== except) restoreCamera(viewer, camera)
  }

  async function join(viewer: ModelViewerElement): Promise<void> {
    viewer.jumpCameraToGoal()
    await viewer.updateComplete
    const own = cameraNow(viewer)
    if (!home || own.radius > home.radius) home = own
    for (const each of viewers()) limitAround(home, each)
    share()
  }

  function follow({ target, detail }: CustomEvent<{ source: string }>): void {
    if (detail.source !== 'user-interaction') return
    moved = cameraNow(target as ModelViewerElement)
    share(target as ModelViewerElement)
  }

  function move(change: (camera: Camera) => Partial<Camera>): void {
    const camera = moved ?? home
    if (!camera) return
    moved = { ...camera, ...change(camera) }
    share()
  }

  const turn = (across: number, down: number) => (): void =>
    move(({ theta, phi }) => ({
      theta: theta + across * TURN,
      phi: clamp(phi + down * TURN, 0, Math.PI),
    }))

  useShortcuts(() => [
    zoomKeys(
      words.legend.zoom,
      (by) =>
        move(({ radius }) => ({
          radius: Math.min(radius / ZOOM_STEP ** by, FARTHEST * (home?.radius ?? radius)),
        })),
      () => move(() => home ?? {}),
    ),
    {
      keys: { ArrowLeft: turn(-1, 0), ArrowRight: turn(1, 0), ArrowUp: turn(0, -1), ArrowDown: turn(0, 1) },
      legend: [['←↑↓→'], words.legend.orbit],
    },
  ])

  // Neither event bubbles, so they are caught on the way down.
  function listen(element: HTMLElement): void {
    row = element
    row.addEventListener('camera-change', (event) => follow(event as CustomEvent), true)
    row.addEventListener(
      'load',
      ({ target }) =>
        viewers()
          .filter((viewer) => viewer === target)
          .forEach((viewer) => void join(viewer)),
      true,
    )
  }

  return <SideBySide ref={listen} pair={props.pair} />
}
