import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { refusedAsPruned } from '../files/pruned.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { pathOf, readBlob } from './contents.ts'
import type { CopyForm } from './copy-file.ts'
import { writePicture, writeText } from './write-clipboard.ts'

export function writeFileToClipboard(post: SitePost, item: SiteItem, form: CopyForm): void {
  const words = strings.takeOut
  if (refusedAsPruned(item)) return
  if (form === 'picture') return writePicture(async () => (await import('./as-png.ts')).pngOf(item))
  if (form === 'text') {
    const text = readBlob(item.url, 'text/plain').then((blob) => blob.text())
    return writeText(text, words.textCopied)
  }
  if (isExport) toast(words.noPath, { isProblem: true })
  else writeText(pathOf(post, item), words.pathCopied)
}
