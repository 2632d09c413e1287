// Which file the person asked to compare. The comparison itself is loaded only then.
import { createSignal } from 'solid-js'
import type { SiteItem, SitePost } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { refusedAsPruned } from '../files/pruned.ts'
import { strings } from '../text/strings.ts'

export interface FileOfPost {
  post: SitePost
  item: SiteItem
}

export const [comparing, setComparing] = createSignal<FileOfPost & { against?: FileOfPost }>()

let marked: FileOfPost | undefined

/** The next comparison sets its file beside this one, whichever post that is in. */
export function markForComparison(file: FileOfPost): void {
  if (refusedAsPruned(file.item)) return
  marked = file
  toast(strings.threads.marked(file.item.name))
}

export function compareFile(file: FileOfPost): void {
  if (refusedAsPruned(file.item)) return
  const against = marked?.item.id === file.item.id ? undefined : marked
  marked = undefined
  setComparing({ ...file, against })
}
