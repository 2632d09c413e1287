import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { withDeferred } from '../deferred/load.tsx'
import { refusedAsPruned } from '../files/pruned.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import type { Download } from './save.ts'

function downloadOf({ url, archive, name: path, mime }: SiteItem): Download {
  const name = path.split('/').findLast(Boolean) ?? path
  if (archive) return { url: archive, name: `${name.replace(/\.\w+$/, '')}.zip`, mime: 'application/zip' }
  return { url: isExport ? url : `${url}?download`, name, mime }
}

export function downloadFile(item: SiteItem): void {
  if (!refusedAsPruned(item))
    withDeferred(({ saveEach }) => saveEach([downloadOf(item)], downloadOf(item).name))
}

export const keptFiles = ({ items }: SitePost): SiteItem[] => items.filter(({ pruned }) => !pruned)

export function downloadPost(post: SitePost): void {
  const [{ archive, id }, items] = [post, keptFiles(post)]
  const downloads = archive
    ? [{ url: archive, name: `${id}.zip`, mime: 'application/zip' }]
    : items.map(downloadOf)
  if (items.length > 0) withDeferred(({ saveEach }) => saveEach(downloads, strings.post.files(items.length)))
}

/** Dropped on a folder, it is the file where the browser can do that, and elsewhere its address. */
export function startDrag({ dataTransfer }: DragEvent, item: SiteItem): void {
  if (item.pruned) return
  const { url, name, mime } = downloadOf(item)
  const absolute = (relative: string): string => new URL(relative, location.href).href
  // A colon ends each field.
  dataTransfer?.setData('DownloadURL', `${mime}:${name.replaceAll(':', '_')}:${absolute(url)}`)
  for (const type of ['text/uri-list', 'text/plain']) dataTransfer?.setData(type, absolute(item.url))
}
