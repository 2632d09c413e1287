import { render } from 'solid-js/web'
import { App } from './app.tsx'
import { registerServiceWorker } from './notice/register-worker.ts'
import { fetchDeferred } from './deferred/load.tsx'
import { language } from './text/language.ts'
import { isExport } from './watcher/mode.ts'

const AFTER_FIRST_PAINT_MS = 500

document.documentElement.lang = language
render(() => <App />, document.body)
setTimeout(() => {
  fetchDeferred()
  if (!isExport) registerServiceWorker(language)
}, AFTER_FIRST_PAINT_MS)
