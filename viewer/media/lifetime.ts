import { onCleanup } from 'solid-js'

/** Aborted when the calling component or effect ends, for work that continues after an `await`. */
export function lifetime(): AbortSignal {
  const controller = new AbortController()
  onCleanup(() => controller.abort())
  return controller.signal
}
