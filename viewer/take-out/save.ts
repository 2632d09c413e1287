import { toast } from '../controls/toast.tsx'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { connection } from '../watcher/socket.ts'
import { readBlob } from './contents.ts'

/** Browsers drop downloads that start too close together. */
const BETWEEN_DOWNLOADS_MS = 250
const BLOB_LIFE_MS = 60_000

export interface Download {
  url: string
  name: string
  mime: string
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

export async function saveEach(downloads: Download[], what: string): Promise<void> {
  if (connection() === 'down') return toast(strings.takeOut.notConnected, { isProblem: true })
  toast(strings.takeOut.downloading(what))
  for (const download of downloads) {
    await save(download)
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_DOWNLOADS_MS))
  }
}
