// Runs before the page's own code, as a classic script. It is what lets one build open from file:// too,
// where modules and `fetch` are refused.
import { BYTES_CALLBACK, BYTES_SUFFIX } from '../../schemas/site.ts'

type Require = ((name: string) => object) & { later: (name: string) => Promise<object> }

interface Chunk {
  needs: string[]
  run: (require: Require, exports: object) => void
  exports?: object
}

const FOLDER = 'assets/'
const chunks = new Map<string, Chunk>()
const loads = new Map<string, Promise<void>>()

function runScript(script: HTMLScriptElement, url: string): Promise<void> {
  return new Promise<void>((resolve, reject) => {
    script.src = url
    script.addEventListener('load', () => resolve())
    script.addEventListener('error', () => reject(new Error(`Could not load ${url}`)))
    document.head.append(script)
  }).finally(() => script.remove())
}

async function loadChunk(name: string): Promise<void> {
  if (chunks.has(name)) return
  const load =
    loads.get(name) ??
    runScript(document.createElement('script'), FOLDER + name).finally(() => loads.delete(name))
  loads.set(name, load)
  await load
}

async function loadWithNeeds(name: string, seen = new Set<string>()): Promise<void> {
  if (seen.has(name)) return
  seen.add(name)
  await loadChunk(name)
  await Promise.all(chunks.get(name)?.needs.map((need) => loadWithNeeds(need, seen)) ?? [])
}

function evaluate(name: string): object {
  const chunk = chunks.get(name.replace('./', ''))
  if (!chunk) throw new Error(`${name} is not loaded`)
  if (!chunk.exports) chunk.run(requireChunk, (chunk.exports = {}))
  return chunk.exports
}

const requireChunk: Require = Object.assign((name: string) => evaluate(name), {
  later: (name: string) => loadWithNeeds(name.replace('./', '')).then(() => evaluate(name)),
})

/** An export has a script beside each file that the page may fetch. */
function fetchThroughScripts(): void {
  const fetchOverNetwork = window.fetch.bind(window)
  const received = new WeakMap<Element, string>()
  Object.assign(window, {
    [BYTES_CALLBACK]: (base64: string) =>
      document.currentScript && received.set(document.currentScript, base64),
  })
  window.fetch = async (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input, document.baseURI)
    if (url.protocol !== 'file:') return fetchOverNetwork(input, init)
    const script = document.createElement('script')
    await runScript(script, url.href.replace(/[?#].*/, '') + BYTES_SUFFIX).catch(() => {})
    const base64 = received.get(script)
    const type = url.pathname.endsWith('.wasm') ? 'application/wasm' : 'application/octet-stream'
    return base64 === undefined
      ? new Response(null, { status: 404 })
      : fetchOverNetwork(`data:${type};base64,${base64}`)
  }
}

if (location.protocol === 'file:') fetchThroughScripts()
Object.assign(window, {
  dailiesChunk(name: string, needs: string[], run: Chunk['run'], isEntry: boolean): void {
    chunks.set(name, { needs, run })
    if (isEntry) void requireChunk.later(name)
  },
})
