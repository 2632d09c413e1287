export const SERVICE_WORKER = 'service-worker.js'

/** Without the worker only the "not running" page is lost, so a browser that refuses it is not an error. */
export function registerServiceWorker(language: string): void {
  // A worker cannot read the page's storage, so its address tells it the language.
  if ('serviceWorker' in navigator)
    navigator.serviceWorker.register(`${SERVICE_WORKER}?${language}`).catch(console.warn)
}
