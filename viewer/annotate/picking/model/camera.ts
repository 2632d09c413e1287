import type { ModelViewerElement } from '@google/model-viewer'
import type { View } from '../../../media/view.ts'
import type { Place } from '../places.ts'

type Camera = Place<'surface'>['camera']
type Vector = Camera['target']

export const vectorOf = ({ x, y, z }: Record<'x' | 'y' | 'z', number>): Vector => [x, y, z]

export const inMetres = (vector: Vector): string => vector.map((length) => `${length}m`).join(' ')

export function cameraNow(viewer: ModelViewerElement): Camera {
  const { theta, phi, radius } = viewer.getCameraOrbit()
  return {
    theta,
    phi,
    radius,
    target: vectorOf(viewer.getCameraTarget()),
    fieldOfView: viewer.getFieldOfView(),
  }
}

/** model-viewer widens the angle that it is given when its stage is narrower than the model. This undoes that. */
function angleToAskFor(viewer: ModelViewerElement, degrees: number): number {
  const widening = Math.max(1, (viewer.getIdealAspect() * viewer.clientHeight) / viewer.clientWidth)
  return 2 * Math.atan(Math.tan((degrees * Math.PI) / 360) / widening)
}

/** Gives the camera in model-viewer's notation. */
export function restoreCamera(viewer: ModelViewerElement, camera: Camera): View['camera'] {
  const orbit = `${camera.theta}rad ${camera.phi}rad ${camera.radius}m`
  const target = inMetres(camera.target)
  const fieldOfView = `${angleToAskFor(viewer, camera.fieldOfView)}rad`
  // Dragging leaves these properties as they were, and setting one to the value that it has does nothing.
  Object.assign(viewer, { cameraOrbit: '', cameraTarget: '', fieldOfView: '' })
  Object.assign(viewer, { cameraOrbit: orbit, cameraTarget: target, fieldOfView })
  viewer.jumpCameraToGoal()
  return { orbit, target, fieldOfView }
}
