import { defineConfig } from 'vite'
import solid from 'vite-plugin-solid'
import { framePicker } from './plugins/frame-picker.ts'
import { modelDecoders } from './plugins/model-decoders.ts'
import { modelLighting } from './plugins/model-lighting.ts'
import { pdfAssets } from './plugins/pdf-assets.ts'
import { serviceWorker } from './plugins/service-worker.ts'

export default defineConfig({
  base: './',
  plugins: [solid(), framePicker(), modelDecoders(), modelLighting(), pdfAssets(), serviceWorker()],
  build: {
    outDir: '../dist/viewer',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    // model-viewer and pdf.js are over 1 MB each, and are fetched only when such a file nears the viewport.
    chunkSizeWarningLimit: 1400,
  },
})
