// Who writes from this machine, and the remotes that its store is shared through.
import { createSignal } from 'solid-js'
import type { SyncState } from '../../schemas/live.ts'
import { isExport } from '../watcher/mode.ts'
import { onWatcherMessage } from '../watcher/socket.ts'
import { createStoredMap } from './stored-map.ts'

export interface Signed {
  author: string
  untrusted?: true
}

// Remembered, since the first posts may be painted before the watcher says hello.
const remembered = createStoredMap<string>('own')
const [remotes, setRemotes] = createSignal<SyncState[]>([])

export { remotes }

export function isOwn({ author, untrusted }: Signed): boolean {
  return isExport || (!untrusted && author === (remembered.get('author') ?? author))
}

export function followSharing(): void {
  onWatcherMessage((message) => {
    if (message.type === 'hello') remembered.set('author', message.author)
    else if (message.type === 'sync') setRemotes(message.remotes)
  })
}
