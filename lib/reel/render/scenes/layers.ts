import type { Scene, Storyboard } from '../../../../schemas/reel.ts'
import type { Layer, Studio } from '../studio.ts'
import { claimLayers } from './claim.ts'
import { decisionLayers } from './decision.ts'
import { landedLayers } from './landed.ts'
import { mediaLayers, wipeLayers } from './media.ts'
import { storyLayers } from './story.ts'
import { closingLayers, titleLayers } from './titles.ts'

/** From the back to the front. */
export function layersOf(scene: Scene, storyboard: Storyboard, studio: Studio): Promise<Layer[]> {
  switch (scene.kind) {
    case 'title':
      return titleLayers(scene, storyboard, studio)
    case 'landed':
      return landedLayers(scene, studio)
    case 'story':
      return storyLayers(scene, studio)
    case 'wipe':
      return wipeLayers(scene, studio)
    case 'picture':
    case 'clip':
      return mediaLayers(scene, studio)
    case 'decision':
      return decisionLayers(scene, studio)
    case 'claim':
      return claimLayers(scene, studio)
    case 'closing':
      return closingLayers(scene, studio)
  }
}
