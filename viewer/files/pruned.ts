import type { SiteItem } from '../../schemas/site.ts'
import { toast } from '../controls/toast.tsx'
import { strings } from '../text/strings.ts'

/** A pruned file has no buttons that need its bytes, but their keys can still be pressed. This says why they do nothing. */
export function refusedAsPruned({ pruned }: SiteItem): boolean {
  if (pruned) toast(strings.file.pruned, { isProblem: true })
  return Boolean(pruned)
}
