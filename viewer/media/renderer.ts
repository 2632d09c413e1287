import type { SiteItem, SitePost } from '../../schemas/site.ts'
import type { Pointing } from '../annotate/pointing.ts'
import type { Problem } from './problem.ts'

export interface MediaProps {
  item: SiteItem
  /** The post that holds the file. Inside a post's card, it may be left out. */
  post?: SitePost
  eager?: boolean
  fullScreen?: boolean
  /** Given in full screen, where notes are placed. */
  pointing?: Pointing
}

export interface RendererProps extends MediaProps {
  /** Replaces the medium with the reason why it cannot be shown. Anything but a `Problem` is the page's fault. */
  onFailure: (error: unknown) => void
  /** Tells the agent of a fault in a file that is shown all the same. The renderer tells the person. */
  onFlaw: (problem: Problem) => void
}
