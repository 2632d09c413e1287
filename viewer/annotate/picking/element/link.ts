// The review page's end of the port. The posted page can forge anything that arrives, so all of it is checked.
import { createEffect, createSignal, onCleanup } from 'solid-js'
import * as v from 'valibot'
import source from 'virtual:frame-picker'
import { lifetime } from '../../../media/lifetime.ts'
import { Layout, Reply, type Request } from './messages.ts'

export const ANSWER_MS = 6000

export interface Link {
  /** Undefined until the picker in the present page has spoken. */
  layout: () => Layout | undefined
  tell: (request: Request) => void
  /** Undefined for an answer that is late or of the wrong shape. */
  ask: <Answer>(
    request: (id: number) => Request,
    shape: v.GenericSchema<Answer>,
  ) => Promise<Answer | undefined>
  load: (url: string) => void
}

/** Puts the picker into each page that `frame` loads. `frame` is given once its first page has loaded. */
export function linkTo(frame: () => HTMLIFrameElement | undefined): Link {
  const [layout, setLayout] = createSignal<Layout>()
  const waiting = new Map<number, (answer: unknown) => void>()
  let port: MessagePort | undefined
  let lastId = 0

  function receive({ data }: MessageEvent<unknown>): void {
    if (v.is(Reply, data)) waiting.get(data.id)?.(data.answer)
    else if (v.is(Layout, data)) setLayout(data)
  }

  function disconnect(): void {
    port?.close()
    setLayout(undefined)
  }

  function connect(): void {
    disconnect()
    const { port1, port2 } = new MessageChannel()
    port = port1
    port.addEventListener('message', receive)
    port.start()
    // A sandboxed page has no origin to name.
    frame()?.contentWindow?.postMessage({ dailiesRun: source }, '*', [port2])
  }

  createEffect(() => {
    frame()?.addEventListener('load', connect, { signal: lifetime() })
    connect()
  })
  onCleanup(disconnect)

  return {
    layout,
    tell: (request) => port?.postMessage(request),
    async ask(request, shape) {
      const id = ++lastId
      const answer = await new Promise((resolve) => {
        waiting.set(id, resolve)
        setTimeout(resolve, ANSWER_MS)
        port?.postMessage(request(id))
      })
      waiting.delete(id)
      return v.is(shape, answer) ? answer : undefined
    },
    load(url): void {
      // Replaced, so that the review page's history gains no step.
      frame()?.contentWindow?.location.replace(url)
    },
  }
}
