import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { withDeferred } from '../deferred/load.tsx'

const MOST_TEXT_BYTES = 2 * 1024 * 1024

export type CopyForm = 'picture' | 'text' | 'path'

/** A page cannot put other files on the clipboard, but a path can be pasted into an upload dialog. */
export function copyFormOf({ kind, animated, size }: SiteItem): CopyForm {
  if (kind === 'image' && !animated) return 'picture'
  return kind === 'text' && size <= MOST_TEXT_BYTES ? 'text' : 'path'
}

export function copyFile(post: SitePost, item: SiteItem, form = copyFormOf(item)): void {
  withDeferred(({ writeFileToClipboard }) => writeFileToClipboard(post, item, form))
}
