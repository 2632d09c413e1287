export const SERVICE_WORKER = 'service-worker.js'

/** Without the worker only the "not running" page is lost, so a browser that refuses it is not an error. */
export function registerServiceWorker(): void {
  if ('serviceWorker' in navigator) navigator.serviceWorker.register(SERVICE_WORKER).catch(console.warn)
}
