import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename } from 'node:path'
import type { Plugin } from 'vite'
import { DECODERS_FOLDER, MESHOPT_SCRIPT } from '../media/decoders.ts'
import { withoutEval } from './basis-without-eval.ts'

const KTX2_SCRIPT = 'basis/basis_transcoder.js'
const DECODERS = [
  'draco/gltf/draco_wasm_wrapper.js',
  'draco/gltf/draco_decoder.wasm',
  KTX2_SCRIPT,
  'basis/basis_transcoder.wasm',
]

/** Ships the decoders that model-viewer would otherwise fetch from a CDN. */
export function modelDecoders(): Plugin {
  const { resolve } = createRequire(import.meta.url)
  return {
    name: 'model-decoders',
    generateBundle(): void {
      for (const path of DECODERS) {
        const shipped = readFileSync(resolve(`three/examples/jsm/libs/${path}`))
        const source = path === KTX2_SCRIPT ? withoutEval(String(shipped)) : shipped
        this.emitFile({ type: 'asset', fileName: DECODERS_FOLDER + basename(path), source })
      }
      const source = '// model-viewer bundles this decoder, but turns it on only after loading a script.\n'
      this.emitFile({ type: 'asset', fileName: MESHOPT_SCRIPT, source })
    },
  }
}
