// Builds the page as classic scripts that still load lazily. boot.ts is the other half.
import { basename, join } from 'node:path'
import { build, type Plugin, type Rolldown } from 'vite'

const LAZY_REQUIRE =
  /Promise\.resolve\(\)\.then\(\(\) => (?:\/\*[^*]*\*\/ )?([\w$.]+\()?require\(("\.\/[^"]+")\)/g

/** Vite wraps each `import()` in a helper that preloads modules and styles, and this page has neither to preload. */
const PRELOAD_HELPER = /^\0vite\/preload-helper\.js$/

async function bootScript(): Promise<string> {
  const result = await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      lib: { entry: join(import.meta.dirname, 'boot.ts'), formats: ['iife'], name: 'boot' },
    },
  })
  return (result as [Rolldown.RolldownOutput])[0].output[0].code
}

export function classicScripts(): Plugin {
  let boot = ''
  return {
    name: 'classic-scripts',
    config: () => ({
      build: { cssCodeSplit: false, modulePreload: false, rolldownOptions: { output: { format: 'cjs' } } },
      experimental: {
        renderBuiltUrl: (file, { hostType }) =>
          hostType === 'js'
            ? { runtime: `new URL(${JSON.stringify(file)}, document.baseURI).href` }
            : { relative: true },
      },
    }),
    async buildStart(): Promise<void> {
      boot = this.getFileName(this.emitFile({ type: 'asset', name: 'boot.js', source: await bootScript() }))
    },
    transform: {
      filter: { id: PRELOAD_HELPER },
      handler: (code) => code.replace('export const __vitePreload =', '$& (load) => load();const unused ='),
    },
    renderChunk(code, { fileName, imports, isEntry }): string {
      const lazy = code.replace(LAZY_REQUIRE, 'require.later($2).then((loaded) => $1loaded')
      const header = [basename(fileName), imports.map((name) => basename(name))]
        .map((value) => JSON.stringify(value))
        .join(',')
      return `dailiesChunk(${header}, (require, exports) => {${lazy}\n}, ${isEntry})`
    },
    // Vite drops a chunk that holds only styles, and cannot take it out of the headers above.
    writeBundle(_options, bundle): void {
      const code = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.code : []))
      const names = code.flatMap(
        (text) => /^dailiesChunk\([^\]]*/.exec(text)?.[0].match(/[\w.-]+\.js/g) ?? [],
      )
      const lost = names.find((name) => !(`assets/${name}` in bundle))
      if (lost) this.error(`${lost} held only a shared stylesheet. Import that from one module.`)
    },
    transformIndexHtml: {
      order: 'post',
      handler(html, { chunk, bundle = {} }): string {
        // The entry loads this one itself, once the language is there. Listing it saves that round trip.
        const start = Object.values(bundle).find(({ name }) => name === 'start')
        const chunks = [start, chunk].flatMap((one) =>
          one?.type === 'chunk' ? [...one.imports, one.fileName] : [],
        )
        const scripts = [...new Set([boot, ...chunks])].map(
          (file) => `<script defer src="./${file}"></script>`,
        )
        return html
          .replace(/<script type="module"[^>]*><\/script>/, scripts.join(''))
          .replaceAll(' crossorigin', '')
      },
    },
  }
}
