import { batch, createSignal, onCleanup } from 'solid-js'
import { BEAT_MS, LIVE_PATH, SIGNED_OUT, type WatcherMessage } from '../../schemas/live.ts'
import type { PageMessage } from '../../schemas/page-message.ts'
import { rejectToken } from './sign-in.ts'

const FIRST_RETRY_MS = 200
const LONGEST_RETRY_MS = 2000
const SILENCE_MS = 2 * BEAT_MS + 2000

type Listener = (message: WatcherMessage) => void

const [connection, setConnection] = createSignal<'connecting' | 'live' | 'down'>('connecting')
const listeners = new Set<Listener>()
let socket: WebSocket | undefined
let firstBuild: string | undefined

export { connection }

/** Listens for as long as the calling component lives. */
export function onWatcherMessage(listener: Listener): void {
  listeners.add(listener)
  onCleanup(() => listeners.delete(listener))
}

/** Calls back whenever this tab may have missed changes. */
export function onStale(catchUp: () => void): void {
  onWatcherMessage(({ type }) => {
    if (type === 'hello' || type === 'reset') catchUp()
  })
}

/** False when there is no link. True does not promise that it arrived. */
export function transmit(message: PageMessage): boolean {
  if (socket?.readyState !== WebSocket.OPEN) return false
  socket.send(JSON.stringify(message))
  return true
}

function dispatch(message: WatcherMessage): void {
  if (message.type === 'hello') {
    firstBuild ??= message.build
    if (message.build !== firstBuild) return location.reload()
    setConnection('live')
  }
  batch(() => listeners.forEach((listener) => listener(message)))
}

/** Keeps one socket open until the calling scope is disposed. */
export function stayConnected(token: string): void {
  const url = new URL(`${LIVE_PATH}?token=${encodeURIComponent(token)}`, location.href)
  url.protocol = url.protocol.replace('http', 'ws')
  let attempt = new AbortController()
  let retryMs = FIRST_RETRY_MS
  let heardAt = 0
  let timer: number | undefined

  function schedule(next: () => void, delayMs: number): void {
    clearTimeout(timer)
    timer = window.setTimeout(next, delayMs)
  }

  function hangUp(): void {
    clearTimeout(timer)
    attempt.abort()
    socket?.close()
    socket = undefined
  }

  function retry(): void {
    hangUp()
    setConnection('down')
    schedule(connect, retryMs)
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS)
  }

  function expectBeat(): void {
    heardAt = Date.now()
    schedule(retry, SILENCE_MS)
  }

  function receive(event: MessageEvent<string>): void {
    retryMs = FIRST_RETRY_MS
    expectBeat()
    dispatch(JSON.parse(event.data) as WatcherMessage)
  }

  function connect(): void {
    hangUp()
    attempt = new AbortController()
    const { signal } = attempt
    socket = new WebSocket(url)
    socket.addEventListener('message', receive, { signal })
    socket.addEventListener('close', ({ code }) => (code === SIGNED_OUT ? rejectToken(token) : retry()), {
      signal,
    })
    expectBeat()
  }

  // Timers stand still while a laptop sleeps, so on waking the wall clock decides.
  function wake(): void {
    if (!document.hidden && (!socket || Date.now() - heardAt > SILENCE_MS)) connect()
  }

  const lifetime = new AbortController()
  for (const type of ['visibilitychange', 'online', 'focus']) {
    addEventListener(type, wake, { signal: lifetime.signal })
  }
  onCleanup(() => {
    lifetime.abort()
    hangUp()
  })
  connect()
}
