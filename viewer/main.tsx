import './theme.css'
import './controls/buttons.css'
import { render } from 'solid-js/web'
import { App } from './app.tsx'
import { registerServiceWorker } from './notice/register-worker.ts'

const AFTER_FIRST_PAINT_MS = 500

render(() => <App />, document.body)
setTimeout(registerServiceWorker, AFTER_FIRST_PAINT_MS)
