import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { WebSocketServer, type WebSocket } from 'ws'
import { LIMITS } from '../../../schemas/limits.ts'
import { BEAT_MS, LIVE_PATH, SIGNED_OUT, type WatcherMessage } from '../../../schemas/live.ts'
import { authorName } from '../../store/repository.ts'
import { syncStates } from '../../sync/state.ts'
import { urlOf } from './guard.ts'
import { hasToken, type Site } from './http.ts'
import { handlePageMessage, type Conversation } from './page-messages.ts'
import { ReviewFollower } from './review-follower.ts'
import { Serial } from './serial.ts'
import { shellBuild } from './shell-files.ts'

/** A tab this far behind is cut off. It catches up when it connects again. */
const MAX_BUFFERED_BYTES = 16 * 1024 * 1024

/** The connected tabs. */
export class Tabs {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: LIMITS.pageMessageBytes })
  private readonly sockets = new Set<WebSocket>()
  private readonly unanswered = new WeakSet<WebSocket>()
  private readonly writes = new Serial('a message from the page')
  private readonly beat = setInterval(() => this.checkPulses(), BEAT_MS)
  private readonly build = shellBuild()
  private readonly reviews = new ReviewFollower(this)
  private readonly site: Site
  private readonly onCount: (tabs: number) => void

  constructor(site: Site, onCount: (tabs: number) => void) {
    this.site = site
    this.onCount = onCount
  }

  get count(): number {
    return this.sockets.size
  }

  upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): void {
    const url = urlOf(request)
    if (this.site.refusal(request) || url.pathname !== `/${LIVE_PATH}`) {
      connection.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n')
      return
    }
    this.server.handleUpgrade(request, connection, head, (socket) => {
      // ws closes the socket itself after an error, such as a message over the limit.
      socket.on('error', () => {})
      if (hasToken(this.site, url)) this.admit(socket)
      else socket.close(SIGNED_OUT)
    })
  }

  tell(message: WatcherMessage, sockets: Iterable<WebSocket> = this.sockets): void {
    const text = JSON.stringify(message)
    for (const socket of sockets) {
      if (socket.bufferedAmount > MAX_BUFFERED_BYTES) socket.terminate()
      else socket.send(text)
    }
  }

  /** Lets writes that have begun finish. */
  async close(): Promise<void> {
    clearInterval(this.beat)
    this.reviews.close()
    for (const socket of this.sockets) socket.removeAllListeners('message').removeAllListeners('close')
    await this.writes.idle()
    for (const socket of this.server.clients) socket.terminate()
  }

  private admit(socket: WebSocket): void {
    this.sockets.add(socket)
    socket.on('pong', () => this.unanswered.delete(socket))
    socket.on('close', () => {
      this.sockets.delete(socket)
      this.onCount(this.count)
    })
    const conversation: Conversation = {
      site: this.site,
      reply: (message) => this.tell(message, [socket]),
      tellAll: (message) => this.tell(message),
    }
    socket.on('message', (bytes: Buffer) =>
      this.writes.run(() => handlePageMessage(bytes.toString(), conversation)),
    )
    this.onCount(this.count)
    this.tell({ type: 'hello', build: this.build, author: authorName() }, [socket])
    this.tell({ type: 'sync', remotes: syncStates() }, [socket])
    this.reviews.tellAgain()
  }

  /** A tab behind a dropped forward never closes its socket, and would count as open for ever. */
  private checkPulses(): void {
    for (const socket of this.sockets) {
      if (this.unanswered.has(socket)) socket.terminate()
      this.unanswered.add(socket)
      socket.ping()
    }
    this.tell({ type: 'beat' })
  }
}
