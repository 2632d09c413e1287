import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Plugin } from 'vite'
import { PDF_FOLDER, PDF_WORKER } from '../media/decoders.ts'

const DATA_FOLDERS = ['cmaps', 'standard_fonts', 'wasm', 'iccs']
/** For browsers without WebAssembly, which could not run the rest of the page. */
const UNUSED = 'openjpeg_nowasm_fallback.js'

/** Ships pdf.js' worker, and the character maps, fonts and image decoders that it loads when a file needs them. */
export function pdfAssets(): Plugin {
  const root = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))
  return {
    name: 'pdf-assets',
    generateBundle(): void {
      const ship = (path: string, fileName: string): string =>
        this.emitFile({ type: 'asset', fileName, source: readFileSync(join(root, path)) })
      ship('legacy/build/pdf.worker.min.mjs', PDF_WORKER)
      for (const folder of DATA_FOLDERS) {
        for (const name of readdirSync(join(root, folder))) {
          if (name !== UNUSED) ship(join(folder, name), `${PDF_FOLDER}${folder}/${name}`)
        }
      }
    },
  }
}
