import type { SiteItem } from '../../../../schemas/site.ts'
import { besidePage } from '../../../media/addresses.ts'
import { clipped } from '../places.ts'

/** Which page of the site is at `address`, seen from the first page's folder. Undefined for the first page. */
export function pathOf(item: SiteItem, firstPage: string, address: string): string | undefined {
  if (!URL.canParse(address)) return undefined
  const first = new URL(besidePage(item.url))
  const { pathname: loaded, search, hash } = new URL(address)
  const pathname = loaded === new URL(besidePage(firstPage)).pathname ? first.pathname : loaded
  // Any other fragment is a place within the page.
  const route = /^#[/!]./.test(hash) ? hash : ''
  if (pathname === first.pathname && search === first.search && !route) return undefined
  const folders = first.pathname.split('/').slice(0, -1)
  const steps = pathname.split('/')
  const differing = folders.findIndex((folder, index) => folder !== steps[index])
  const shared = differing < 0 ? folders.length : differing
  return clipped('../'.repeat(folders.length - shared) + steps.slice(shared).join('/') + search + route)
}
