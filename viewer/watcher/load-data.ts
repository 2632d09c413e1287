import { untrack } from 'solid-js'
import { DATA_CALLBACK, type DataFiles } from '../../schemas/site.ts'
import { isExport } from './mode.ts'
import { token } from './sign-in.ts'

const TIMEOUT_MS = 20_000
/** Where the watcher would answer null, an export has no file. */
const NULL_WHEN_MISSING = /^(?:post|scope|issue)\//

// Keyed by script rather than by name, since two loads of one file may overlap.
const receivers = new WeakMap<Element, (value: never) => void>()

Object.assign(window, {
  [DATA_CALLBACK](_name: string, value: never): void {
    if (document.currentScript) receivers.get(document.currentScript)?.(value)
  },
})

function addressOf(name: string, query?: string): string {
  const path = `data/${name.split('/').map(encodeURIComponent).join('/')}.js`
  if (isExport) return path
  return `${path}?${new URLSearchParams({ token: untrack(token) ?? '', ...(query && { q: query }) })}`
}

/** The one way that the page reads data. Classic scripts also work where `fetch` does not, on file://. */
export function loadData<Name extends keyof DataFiles>(name: Name, query?: string): Promise<DataFiles[Name]> {
  const script = document.createElement('script')
  script.src = addressOf(name, query)
  let timer: number
  return new Promise<DataFiles[Name]>((resolve, reject) => {
    const fail = (): void => reject(new Error(`Could not load ${name}`))
    receivers.set(script, resolve)
    // By `load`, a sound file has already resolved the promise.
    script.addEventListener('load', fail)
    script.addEventListener('error', () =>
      isExport && NULL_WHEN_MISSING.test(name) ? resolve(null as DataFiles[Name]) : fail(),
    )
    timer = window.setTimeout(fail, TIMEOUT_MS)
    document.head.append(script)
  }).finally(() => {
    clearTimeout(timer)
    script.remove()
  })
}
