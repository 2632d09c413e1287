// Usage: npm run build [-- viewer | program]
import { chmodSync, mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { build } from 'vite'

const root = resolve(import.meta.dirname, '..')
const dist = join(root, 'dist')

/** Valid as sh and as JavaScript. As a program, it first drops a variable that slows Node's start-up. */
const EXECUTABLE = `#!/bin/sh
':' //; unset NODE_EXTRA_CA_CERTS; exec node "$0" "$@"
require('./program/main.cjs')
`

async function buildViewer(): Promise<void> {
  await build({ root: join(root, 'viewer'), logLevel: 'error' })
}

async function buildProgram(): Promise<void> {
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    // Their builds for Node are CommonJS, which cannot be tree-shaken.
    resolve: {
      alias: {
        'isomorphic-git': join(root, 'node_modules/isomorphic-git/index.js'),
        yaml: join(root, 'node_modules/yaml/browser/index.js'),
      },
    },
    ssr: { noExternal: true },
    define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
    build: {
      ssr: join(root, 'scripts/program.ts'),
      outDir: join(dist, 'program'),
      emptyOutDir: false,
      target: 'node20',
      minify: false,
      rolldownOptions: {
        checks: { eval: false },
        treeshake: { moduleSideEffects: false },
        output: { format: 'cjs', entryFileNames: 'main.cjs', chunkFileNames: '[name]-[hash].cjs' },
      },
    },
  })
}

const [only] = process.argv.slice(2)
mkdirSync(dist, { recursive: true })
if (only !== 'program') await buildViewer()
if (only !== 'viewer') {
  await buildProgram()
  // Last and whole, since its presence tells the launcher that the build is done.
  const draft = join(dist, `dailies-${process.pid}`)
  writeFileSync(draft, EXECUTABLE)
  chmodSync(draft, 0o755)
  renameSync(draft, join(dist, 'dailies.cjs'))
}
