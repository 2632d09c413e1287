import { defineConfig } from 'vite'
import solid from 'vite-plugin-solid'
import { modelDecoders } from './plugins/model-decoders.ts'
import { serviceWorker } from './plugins/service-worker.ts'

export default defineConfig({
  base: './',
  plugins: [solid(), modelDecoders(), serviceWorker()],
  build: {
    outDir: '../dist/viewer',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    // model-viewer is one chunk of about 1 MB, fetched only when a model nears the viewport.
    chunkSizeWarningLimit: 1200,
  },
})
