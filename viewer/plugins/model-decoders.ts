import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename } from 'node:path'
import type { Plugin } from 'vite'
import { DECODERS_FOLDER, MESHOPT_SCRIPT } from '../media/decoders.ts'

const DECODERS = [
  'draco/gltf/draco_wasm_wrapper.js',
  'draco/gltf/draco_decoder.wasm',
  'basis/basis_transcoder.js',
  'basis/basis_transcoder.wasm',
]

/** Ships the decoders that model-viewer would otherwise fetch from a CDN. */
export function modelDecoders(): Plugin {
  const { resolve } = createRequire(import.meta.url)
  return {
    name: 'model-decoders',
    generateBundle(): void {
      for (const path of DECODERS) {
        const source = readFileSync(resolve(`three/examples/jsm/libs/${path}`))
        this.emitFile({ type: 'asset', fileName: DECODERS_FOLDER + basename(path), source })
      }
      const source = '// model-viewer bundles this decoder, but turns it on only after loading a script.\n'
      this.emitFile({ type: 'asset', fileName: MESHOPT_SCRIPT, source })
    },
  }
}
