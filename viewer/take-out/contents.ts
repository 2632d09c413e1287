// A file in the forms that the clipboard takes.
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { strings } from '../text/strings.ts'
import { askWatcher } from '../watcher/ask.ts'
import { createKey } from '../watcher/message-key.ts'

export async function readBlob(url: string, type: string): Promise<Blob> {
  const response = await fetch(url).catch(() => undefined)
  if (!response?.ok) throw new Error(strings.takeOut.unreadable)
  return new Blob([await response.arrayBuffer()], { type })
}

/** Has the watcher put a copy under the file's original name, and gives its path. */
export async function pathOf({ projectId, id }: SitePost, item: SiteItem): Promise<string> {
  const reply = await askWatcher({ type: 'path', key: createKey(), projectId, post: id, item: item.id })
  if (reply.type !== 'path') throw new Error(strings.takeOut.unreadable)
  return reply.path
}
