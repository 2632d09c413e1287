import type { SiteItem } from '../../schemas/site.ts'

export function besidePage(path: string): string {
  return new URL(path, document.baseURI).href
}

export function isEmbedded(reference: string): boolean {
  return /^(?:data|blob):/i.test(reference)
}

/** Where a file's reference leads among its side files. Undefined for one to elsewhere, which is never requested. */
export function sideFileUrl(item: SiteItem, reference: string): string | undefined {
  if (isEmbedded(reference)) return reference
  const base = new URL(item.url, document.baseURI)
  // A leading slash would name the review page's own files.
  const relative = reference.replace(/^\/(?![/\\])/, '')
  if (!URL.canParse(relative, base)) return undefined
  const url = new URL(relative, base)
  return url.protocol === base.protocol && url.host === base.host ? url.href : undefined
}
