import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { encodingOf } from '../../schemas/text-encoding.ts'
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
    const text = readBlob(item.url, 'text/plain').then(async (blob) => {
      const bytes = new Uint8Array(await blob.arrayBuffer())
      return new TextDecoder(encodingOf(bytes)).decode(bytes)
    })
    return writeText(text, words.textCopied)
  }
  if (isExport) toast(words.noPath, { isProblem: true })
  else writeText(pathOf(post, item), words.pathCopied)
}
