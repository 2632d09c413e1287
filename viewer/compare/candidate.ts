import type { SiteItem, SitePost } from '../../schemas/site.ts'

/** A file that may be put on either side of a comparison. */
export interface Candidate {
  post: SitePost
  item: SiteItem
  label: string
  /** There when the file belongs to an option of a question. */
  pick?: { question: string; key: string; picked(): boolean; toggle(): void; send(): void }
}
