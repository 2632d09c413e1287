import type { ModelViewerElement } from '@google/model-viewer'
import { createEffect, createUniqueId, type JSX } from 'solid-js'
import { insert } from 'solid-js/web'
import { lifetime } from '../../../media/lifetime.ts'
import type { Animation } from '../../../media/model/animation.ts'
import type { View } from '../../../media/view.ts'
import type { Pointing } from '../../pointing.ts'
import { Marks, type MarkState, PickingMode } from '../marks.tsx'
import { clipped, draftsWithStills, onVisit, type Place } from '../places.ts'
import { pickingWords } from '../words.ts'
import { cameraNow, inMetres, restoreCamera, vectorOf } from './camera.ts'
import { stillOf } from './view-still.ts'
import './surface-picker.css'

/** A pointer that strays further, in pixels, is turning the model. */
const CLICK_REACH = 4
/** What model-viewer calls the material of a mesh that has none. */
const STAND_IN_MATERIAL = 'Default'
/** model-viewer writes its own cursor on an element that no style from outside can reach. */
const CURSOR = ':host([data-picking]) .userInput { cursor: crosshair !important }'

interface SurfacePickerProps {
  pointing: Pointing
  /** Loaded. */
  viewer: ModelViewerElement
  animation: Animation
  view: View
}

function surfaceAt(
  viewer: ModelViewerElement,
  { clientX, clientY }: MouseEvent,
): Place<'surface'> | undefined {
  const hit = viewer.positionAndNormalFromPoint(clientX, clientY)
  if (!hit) return undefined
  const material = viewer.materialFromPoint(clientX, clientY)?.name
  const { animationName, currentTime } = viewer
  return {
    type: 'surface',
    position: vectorOf(hit.position),
    normal: vectorOf(hit.normal),
    camera: cameraNow(viewer),
    material: material && material !== STAND_IN_MATERIAL ? clipped(material) : undefined,
    ...(animationName && { animation: clipped(animationName), time: currentTime }),
  }
}

function renderHotspot(
  place: () => Place<'surface'>,
  state: () => MarkState,
  pin?: JSX.Element,
): JSX.Element {
  const slot = `hotspot-${createUniqueId()}`
  return (
    <div
      class="picked-spot"
      slot={slot}
      data-position={inMetres(place().position)}
      data-normal={inMetres(place().normal)}
      data-mark={state()}
    >
      {pin}
    </div>
  )
}

export function SurfacePicker(props: SurfacePickerProps): JSX.Element {
  const { pointing, viewer, animation, view } = props
  const setDraft = draftsWithStills(pointing)
  const listening = { signal: lifetime() }
  let pressed: PointerEvent | undefined

  function endIfDragged({ clientX, clientY }: PointerEvent): void {
    if (pressed && Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > CLICK_REACH)
      pressed = undefined
  }

  function pick(event: MouseEvent): void {
    const place = pressed && pointing.tool() && event.target === viewer && surfaceAt(viewer, event)
    if (!place) return
    animation.setPaused(true)
    setDraft(place, stillOf(viewer, event))
  }

  viewer.addEventListener('pointerdown', (event) => (pressed = event), listening)
  viewer.addEventListener('pointermove', endIfDragged, listening)
  viewer.addEventListener('click', pick, listening)

  createEffect(() => {
    // A tap would otherwise move the camera's target.
    viewer.disableTap = viewer.toggleAttribute('data-picking', Boolean(pointing.tool()))
    if (pointing.tool()) animation.setPaused(true)
  })

  onVisit(pointing, 'surface', (place) => {
    view.camera = restoreCamera(viewer, place.camera)
    if (place.animation) void animation.pose(place.animation, place.time ?? 0)
  })

  const hotspots = (
    <Marks pointing={pointing} type="surface">
      {renderHotspot}
    </Marks>
  )
  insert(viewer, hotspots, null)
  viewer.shadowRoot?.append((<style>{CURSOR}</style>) as HTMLElement)

  return <PickingMode pointing={pointing} hint={pickingWords.surfaceHint} />
}
