import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { refusedAsPruned } from '../files/pruned.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import { copyPicture, copyText } from './clipboard.ts'
import { pathOf, readBlob } from './contents.ts'

const MOST_TEXT_BYTES = 2 * 1024 * 1024

export type CopyForm = 'picture' | 'text' | 'path'

/** A page cannot put other files on the clipboard, but a path can be pasted into an upload dialog. */
export function copyFormOf({ kind, animated, size }: SiteItem): CopyForm {
  if (kind === 'image' && !animated) return 'picture'
  return kind === 'text' && size <= MOST_TEXT_BYTES ? 'text' : 'path'
}

export function copyFile(post: SitePost, item: SiteItem, form = copyFormOf(item)): void {
  const words = strings.takeOut
  if (refusedAsPruned(item)) return
  if (form === 'picture') return copyPicture(async () => (await import('./as-png.ts')).pngOf(item))
  if (form === 'text') {
    const text = readBlob(item.url, 'text/plain').then((blob) => blob.text())
    return copyText(text, words.textCopied)
  }
  if (isExport) toast(words.noPath, { isProblem: true })
  else copyText(pathOf(post, item), words.pathCopied)
}
