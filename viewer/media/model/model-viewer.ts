// Every <model-viewer> on the page draws through one shared WebGL context.
import type { ModelViewerElement } from '@google/model-viewer'
import { besidePage, isEmbedded } from '../addresses.ts'
import { DECODERS_FOLDER, MESHOPT_SCRIPT } from '../decoders.ts'
import { obstacle } from '../problem.ts'

/** How many models stay in memory after they have left the page. */
const CACHED_MODELS = 2

let webgl: boolean | undefined

function hasWebgl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2')
  context?.getExtension('WEBGL_lose_context')?.loseContext()
  return context !== null
}

export async function loadModelViewer(): Promise<typeof ModelViewerElement> {
  if (!(webgl ||= hasWebgl())) throw obstacle((words) => words.webgl)
  // model-viewer reads these from a global, and without them it asks a CDN.
  Object.assign(self, {
    ModelViewerElement: {
      dracoDecoderLocation: besidePage(DECODERS_FOLDER),
      ktx2TranscoderLocation: besidePage(DECODERS_FOLDER),
      meshoptDecoderLocation: besidePage(MESHOPT_SCRIPT),
      lottieLoaderLocation: besidePage(DECODERS_FOLDER),
    },
  })
  const { ModelViewerElement: Viewer } = await import('@google/model-viewer')
  Viewer.modelCacheSize = CACHED_MODELS
  // A model may name a texture on the internet.
  Viewer.mapURLs((url) => (isEmbedded(url) || besidePage(url).startsWith(besidePage('.')) ? url : 'data:,'))
  return Viewer
}
