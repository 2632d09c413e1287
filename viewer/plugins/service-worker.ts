import { build, type Plugin, type ResolvedConfig } from 'vite'
import { SERVICE_WORKER } from '../notice/register-worker.ts'

/** Builds the worker apart from the page: it must be one classic script, with a fixed name, at the root. */
export function serviceWorker(): Plugin {
  let page: ResolvedConfig
  return {
    name: 'service-worker',
    configResolved(config): void {
      page = config
    },
    async writeBundle(): Promise<void> {
      await build({
        configFile: false,
        root: page.root,
        publicDir: false,
        logLevel: 'warn',
        build: {
          outDir: page.build.outDir,
          emptyOutDir: false,
          rolldownOptions: {
            input: `${page.root}/notice/service-worker.ts`,
            output: { format: 'iife', entryFileNames: SERVICE_WORKER },
          },
        },
      })
    },
  }
}
