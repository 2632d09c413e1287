import type { SiteItem } from '../../schemas/site.ts'

export interface MediaProps {
  item: SiteItem
  eager?: boolean
  fullScreen?: boolean
}

export interface RendererProps extends MediaProps {
  /** Replaces the medium with the reason why it cannot be shown. */
  onFailure: (reason: string) => void
}
