// The page has one thread, so what the first screen of posts does not need waits until that is painted.
import { createSignal } from 'solid-js'

/** A slow picture or script holds up the rest for no longer. */
const LONGEST_WAIT_MS = 300
/** Other threads draw the frame, and need the processor too. */
const DRAWING_MS = 30

const [isPainted, setPainted] = createSignal(false)

export { isPainted }

export function stopWaitingForPaint(): void {
  setPainted(true)
}

/** Call it once the first posts are in `list`. */
export function awaitPaintOf(list: Element): void {
  const pictures = [...list.querySelectorAll<HTMLImageElement>('img[loading=eager]')]
  void Promise.allSettled(pictures.map((picture) => picture.decode())).then(() =>
    requestAnimationFrame(() => setTimeout(stopWaitingForPaint, DRAWING_MS)),
  )
}

setTimeout(stopWaitingForPaint, LONGEST_WAIT_MS)
