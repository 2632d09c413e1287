import { build, type Plugin, type Rolldown } from 'vite'

const NAME = 'virtual:frame-picker'
const RESOLVED = `\0${NAME}`

/** Gives the element picker as a string, since it runs inside a posted page that can load nothing of ours. */
export function framePicker(): Plugin {
  let root = ''
  return {
    name: 'frame-picker',
    configResolved(config): void {
      root = config.root
    },
    resolveId: (id) => (id === NAME ? RESOLVED : undefined),
    async load(id): Promise<string | undefined> {
      if (id !== RESOLVED) return undefined
      const { output } = (await build({
        configFile: false,
        root,
        publicDir: false,
        logLevel: 'warn',
        build: {
          write: false,
          rolldownOptions: {
            input: `${root}/annotate/picking/element/frame/picker.ts`,
            output: { format: 'iife' },
          },
        },
      })) as Rolldown.RolldownOutput
      return `export default ${JSON.stringify(output[0].code)}`
    },
  }
}
