import type { Plugin } from 'vite'
import { patched } from './patch.ts'

/**
 * model-viewer draws its lighting into a cube, and has no setting for the size. It blurs the cube so much that
 * half the width looks the same, even in a mirror. Without a GPU, that saves three seconds on a page's first model.
 */
export function modelLighting(): Plugin {
  return {
    name: 'model-lighting',
    transform: {
      filter: { id: /model-viewer\/lib\/three-components\/TextureUtils\.js$/ },
      handler: (source) =>
        patched('model-viewer', source, {
          'new WebGLCubeRenderTarget(256,': 'new WebGLCubeRenderTarget(128,',
        }),
    },
  }
}
