import type { SiteItem } from '../../schemas/site.ts'
import { formatBytes } from '../text/measures.ts'
import { obstacle } from './problem.ts'

/** For a file that has to be read whole, and would otherwise take the tab down. */
export function refuseAbove(limitBytes: number, { size }: SiteItem): void {
  if (size > limitBytes) throw obstacle((words) => words.tooLarge(formatBytes(limitBytes)))
}
