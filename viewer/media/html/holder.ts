import type { SiteItem } from '../../../schemas/site.ts'
import { besidePage } from '../addresses.ts'

/**
 * A document that holds the posted page's frame and nothing else. In Chromium, `focus()` and `scrollIntoView()`
 * scroll every ancestor frame up to a fixed element, so without this a game could drag the feed to itself.
 */
export function holderFor({ url, name }: SiteItem): string {
  const frame = Object.assign(document.createElement('iframe'), { src: besidePage(url), title: name })
  // Without `allow-same-origin`, the file's scripts reach neither this page nor its token.
  frame.setAttribute('sandbox', 'allow-scripts allow-pointer-lock')
  frame.setAttribute('style', 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0')
  return frame.outerHTML
}
