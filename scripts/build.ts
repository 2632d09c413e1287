// Usage: npm run build [-- viewer | program]
import { chmodSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { build, type InlineConfig, type Plugin, type Rolldown } from 'vite'
import { classicScripts } from '../viewer/offline/classic-scripts.ts'

const root = resolve(import.meta.dirname, '..')
const dist = join(root, 'dist')

/** Valid as sh and as JavaScript. Run as a program, it first drops a variable that slows Node's start-up. */
const PREAMBLE = `#!/bin/sh
':' //; [ -z "$NODE_EXTRA_CA_CERTS" ] || export DAILIES_CA_CERTS="$NODE_EXTRA_CA_CERTS"; unset NODE_EXTRA_CA_CERTS; exec node "$0" "$@"
`

/** We hand isomorphic-git objects that are compressed already, and loading its compressor costs 9 ms. */
const withoutPako: Plugin = {
  name: 'without-pako',
  enforce: 'pre',
  resolveId: (id) => (id === 'pako' ? '\0pako' : undefined),
  load: (id) => (id === '\0pako' ? 'export default {}' : undefined),
}

/** One character past Latin-1 doubles what V8 holds of a file, and what each start copies. */
const ONLY_ASCII = { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } }

async function bundleForNode(
  entry: string,
  config: InlineConfig,
  output: Rolldown.OutputOptions,
): Promise<Rolldown.RolldownOutput['output']> {
  const result = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true },
    ...config,
    build: {
      ssr: join(root, entry),
      target: 'node20',
      ...config.build,
      rolldownOptions: {
        checks: { eval: false },
        treeshake: { moduleSideEffects: false },
        output: { format: 'cjs', comments: { legal: true, annotation: false, jsdoc: false }, ...output },
      },
    },
  })
  return (result as Rolldown.RolldownOutput).output
}

async function buildProgram(): Promise<void> {
  const files = await bundleForNode(
    'scripts/program.ts',
    {
      plugins: [withoutPako],
      // Their builds for Node are CommonJS, which cannot be tree-shaken.
      resolve: {
        alias: {
          'isomorphic-git': join(root, 'node_modules/isomorphic-git/index.js'),
          yaml: join(root, 'node_modules/yaml/browser/index.js'),
        },
      },
      define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
      build: { outDir: join(dist, 'program'), emptyOutDir: false },
    },
    { entryFileNames: 'main-[hash].cjs', chunkFileNames: '[name]-[hash].cjs', minify: ONLY_ASCII },
  )
  const [loader] = await bundleForNode(
    'scripts/loader.ts',
    { define: { ENTRY: JSON.stringify(files[0].fileName) }, build: { write: false } },
    {},
  )

  // Last and whole, since its presence tells the launcher that the build is done.
  const draft = join(dist, `dailies-${process.pid}`)
  writeFileSync(draft, PREAMBLE + loader.code)
  chmodSync(draft, 0o755)
  renameSync(draft, join(dist, 'dailies.cjs'))
  for (const name of readdirSync(join(dist, 'program'))) {
    if (!files.some(({ fileName }) => fileName === name))
      rmSync(join(dist, 'program', name), { recursive: true })
  }
}

const [only] = process.argv.slice(2)
if (only !== 'program')
  await build({ root: join(root, 'viewer'), logLevel: 'error', plugins: [classicScripts()] })
if (only !== 'viewer') await buildProgram()
