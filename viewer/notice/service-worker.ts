// Answers one kind of request: opening the page while the watcher is down. It caches nothing.
import { english } from '../text/english.ts'
import { japanese } from '../text/japanese.ts'
import theme from '../theme.css?inline'
import notice from './notice.css?inline'

// TypeScript's worker library cannot be loaded beside the DOM's, so the few parts in use are declared here.
interface LifecycleEvent {
  waitUntil(work: Promise<unknown>): void
  addRoutes?(routes: { condition: { urlPattern: { pathname: string } }; source: string }[]): Promise<void>
}
interface FetchEvent {
  request: Request
  preloadResponse?: Promise<Response | undefined>
  respondWith(response: Promise<Response>): void
}
declare const self: {
  registration: ServiceWorkerRegistration
  skipWaiting(): Promise<void>
  addEventListener(type: 'install' | 'activate', listener: (event: LifecycleEvent) => void): void
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void
}

const PAGE_PATH = new URL(self.registration.scope).pathname

const [language, strings] = location.search === '?ja' ? ['ja', japanese] : ['en', english]

const DOWN_PAGE = `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${strings.product}</title>
<link rel="icon" href="data:,">
<style>${theme}${notice}</style>
<main class="notice">
  <h1>${strings.down.title}</h1>
  <p>${strings.down.body}</p>
  <code class="command">${strings.commands.open}</code>
</main>
<script>
  const poll = () => fetch(location.href, { cache: 'no-store' })
    .then(() => location.reload(), () => setTimeout(poll, 1000))
  setTimeout(poll, 1000)
</script>`

async function pageOrNotice(event: FetchEvent): Promise<Response> {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request))
  } catch {
    return new Response(DOWN_PAGE, { status: 503, headers: { 'content-type': 'text/html; charset=utf-8' } })
  }
}

self.addEventListener('install', (event) => {
  // Where routes exist, scripts, data and media never wake this worker.
  const routed = event.addRoutes?.([
    { condition: { urlPattern: { pathname: PAGE_PATH } }, source: 'fetch-event' },
    { condition: { urlPattern: { pathname: '*' } }, source: 'network' },
  ])
  event.waitUntil(Promise.allSettled([routed, self.skipWaiting()]))
})

// With preloading, the page's request does not wait for the worker to start.
self.addEventListener('activate', (event) => event.waitUntil(self.registration.navigationPreload?.enable()))

self.addEventListener('fetch', (event) => {
  const { mode, url } = event.request
  if (mode === 'navigate' && new URL(url).pathname === PAGE_PATH) event.respondWith(pageOrNotice(event))
})
