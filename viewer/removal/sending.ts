// From a removal that is due to the watcher. Its key makes a repeat harmless.
import type { SitePost } from '../../schemas/site.ts'
import { isGone } from '../state/posts.ts'
import { createKey } from '../watcher/message-key.ts'
import { connection, onWatcherMessage, transmit } from '../watcher/socket.ts'
import { type DueRemoval, dueRemovals } from './removing.ts'

function send({ message }: DueRemoval): void {
  const sent = (connection() === 'live' && transmit(message)) || dueRemovals.get(message.post)?.sent
  dueRemovals.set(message.post, { message: { ...message }, sent })
}

export function sendRemoval({ projectId, id }: SitePost): void {
  send({ message: { type: 'remove', key: createKey(), projectId, post: id } })
}

/** Sends what is due on each connection. A refused removal is dropped, which brings its post back. */
export function followDueRemovals(onRefused: (reason: string) => void): void {
  async function sendAgain(): Promise<void> {
    for (const post of dueRemovals.keys()) {
      const due = !(await isGone(post)) && dueRemovals.get(post)
      if (due) send(due)
    }
  }

  async function takeRefusal(key: string, reason: string): Promise<void> {
    const post = dueRemovals.values().find(({ message }) => message.key === key)?.message.post
    // Another tab or machine may have been first.
    if (!post || (await isGone(post))) return
    dueRemovals.set(post, undefined)
    onRefused(reason)
  }

  void sendAgain()
  onWatcherMessage((message) => {
    if (message.type === 'hello') void sendAgain()
    else if (message.type === 'refused') void takeRefusal(message.key, message.message)
  })
}
