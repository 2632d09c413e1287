import { createRoot } from 'solid-js'
import type { WatcherMessage } from '../../schemas/live.ts'
import type { PageMessage } from '../../schemas/page-message.ts'
import { strings } from '../text/strings.ts'
import { onWatcherMessage, transmit } from './socket.ts'

/** Gives the reply with the message's key. Rejects with the reason when it is refused, or the link is lost. */
export function askWatcher(message: Extract<PageMessage, { key: string }>): Promise<WatcherMessage> {
  return createRoot((dispose) =>
    new Promise<WatcherMessage>((resolve, reject) => {
      const lost = (): void => reject(new Error(strings.takeOut.notConnected))
      onWatcherMessage((reply) => {
        if (reply.type === 'hello') lost()
        if (!('key' in reply) || reply.key !== message.key) return
        if (reply.type === 'refused') reject(new Error(reply.message))
        else resolve(reply)
      })
      if (!transmit(message)) lost()
    }).finally(dispose),
  )
}
