import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { refusedAsPruned } from '../files/pruned.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { connection } from '../watcher/socket.ts'
import { readBlob } from './contents.ts'

/** Browsers drop downloads that start too close together. */
const BETWEEN_DOWNLOADS_MS = 250
const BLOB_LIFE_MS = 60_000

interface Download {
  url: string
  name: string
  mime: string
}

function downloadOf({ url, archive, name: path, mime }: SiteItem): Download {
  const name = path.split('/').findLast(Boolean) ?? path
  if (archive) return { url: archive, name: `${name.replace(/\.\w+$/, '')}.zip`, mime: 'application/zip' }
  return { url: isExport ? url : `${url}?download`, name, mime }
}

function follow(link: Partial<HTMLAnchorElement>): void {
  Object.assign(document.createElement('a'), link).click()
}

async function save({ url, name, mime }: Download): Promise<void> {
  // The watcher names the file itself.
  if (location.protocol !== 'file:') return follow({ href: url, download: isExport ? name : '' })
  // From file://, a browser opens a link instead of saving it. It does save a blob.
  const blob = await readBlob(url, mime).catch(() => undefined)
  if (!blob) return follow({ href: url, download: name, target: '_blank' })
  const href = URL.createObjectURL(blob)
  follow({ href, download: name })
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS)
}

async function saveEach(downloads: Download[], what: string): Promise<void> {
  if (connection() === 'down') return toast(strings.takeOut.notConnected, { isProblem: true })
  toast(strings.takeOut.downloading(what))
  for (const download of downloads) {
    await save(download)
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_DOWNLOADS_MS))
  }
}

export function downloadFile(item: SiteItem): void {
  if (!refusedAsPruned(item)) void saveEach([downloadOf(item)], downloadOf(item).name)
}

export const keptFiles = ({ items }: SitePost): SiteItem[] => items.filter(({ pruned }) => !pruned)

export function downloadPost(post: SitePost): void {
  const [{ archive, id }, items] = [post, keptFiles(post)]
  const downloads = archive
    ? [{ url: archive, name: `${id}.zip`, mime: 'application/zip' }]
    : items.map(downloadOf)
  if (items.length > 0) void saveEach(downloads, strings.post.files(items.length))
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
