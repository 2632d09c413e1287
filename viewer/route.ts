// The only module that reads or writes the address. The fragment is in URLSearchParams form.
import { batch, createSignal } from 'solid-js'
import { ID_PATTERN } from '../schemas/ids.ts'
import { ALL_SCOPE } from '../schemas/site.ts'

export interface Route {
  scope: string
  query?: string
  post?: string
  /** One of that post's files, in full screen. */
  file?: string
  /** What the centre shows in place of the feed. */
  tab?: string
  /** The edit that is chosen. Without one, the newest is followed. */
  edit?: string
  /** Ids, between whose times the edits are listed. */
  since?: string
  until?: string
  /** The statement that is chosen, and the only verdict that is listed. */
  claim?: string
  verdict?: string
  /** A sign-in code. */
  code?: string
}

/** What a history entry holds besides its address. */
interface Entry {
  /** Entries that share a visit share the feed, and the place in it. */
  visit: number
  /** The entry before this one is the same visit without full screen. */
  overFeed?: boolean
  /** The visit that clearing the search returns to. */
  beforeSearch?: number
  /** In another tab: the visit of this scope's feed that it was reached from. */
  feed?: number
}

const OWN_LINK = /^#(?:scope|post)=/

const newVisit = (): Entry => ({ visit: Math.random() })

function parse(link: string): Route {
  const fragment = new URLSearchParams(link.slice(1))
  const [claim, verdict] = ['claim', 'verdict'].map((name) => fragment.get(name) || undefined)
  const [post, file, edit, since, until] = ['post', 'file', 'edit', 'since', 'until'].map(
    (name) => fragment.get(name)?.match(ID_PATTERN)?.[0],
  )
  return {
    scope: fragment.get('scope') || ALL_SCOPE,
    query: fragment.get('q') || undefined,
    post,
    file: post && file,
    tab: fragment.get('tab') || undefined,
    edit,
    since,
    until,
    claim,
    verdict,
    code: fragment.get('code') || undefined,
  }
}

export function linkTo({
  scope = ALL_SCOPE,
  query,
  post,
  file,
  tab,
  edit,
  since,
  until,
  claim,
  verdict,
}: Partial<Route>): string {
  const parts = {
    scope: post && scope === ALL_SCOPE ? undefined : scope,
    post,
    file,
    q: query,
    tab,
    edit,
    since,
    until,
    verdict,
    claim,
  }
  const given = Object.entries(parts).filter((part): part is [string, string] => Boolean(part[1]))
  return `#${new URLSearchParams(given)}`
}

export function fullLinkTo(target: Partial<Route>): string {
  return new URL(linkTo(target), location.href).href
}

let entry = newVisit()
/** Set from `history.back()` until it has happened, since an entry written meanwhile would be lost. */
let afterBack: (() => void)[] | undefined
const [route, setRoute] = createSignal(parse(location.hash))
const [visit, setVisit] = createSignal(entry.visit)

export { route, visit }

function show(link: string, next: Entry): void {
  entry = next
  batch(() => {
    setRoute(parse(link))
    setVisit(next.visit)
  })
}

function write(how: 'pushState' | 'replaceState', link: string, next: Entry): void {
  if (afterBack) return void afterBack.push(() => write(how, link, next))
  try {
    history[how](next, '', link || location.href.replace(/#.*/, ''))
  } catch (error) {
    // Safari refuses more than a hundred in a few seconds. The page follows all the same.
    console.warn(error)
    return show(link, { ...next, overFeed: false })
  }
  show(link, next)
}

function followHistory(): void {
  const waiting = afterBack
  afterBack = undefined
  const known = history.state as Entry | null
  if (known?.visit) show(location.hash, known)
  else write('replaceState', location.hash, newVisit())
  waiting?.forEach((navigation) => navigation())
}

export function goTo(target: Partial<Route>): void {
  const link = linkTo(target)
  const { scope, tab, query } = route()
  const next = newVisit()
  // Looking into another tab keeps the place in the feed.
  const feed = target.scope !== scope || query ? undefined : tab ? entry.feed : entry.visit
  if (target.tab) next.feed = feed
  else if (tab && feed && link === linkTo({ scope })) next.visit = feed
  write(link === linkTo(route()) ? 'replaceState' : 'pushState', link, next)
}

/** Changes the address without adding to the history. */
export function replaceRoute(target: Partial<Route>): void {
  write('replaceState', linkTo(target), target.tab === route().tab ? entry : newVisit())
}

/** A search is one history entry, however many keys it takes. */
export function searchFor(query: string): void {
  const { scope, tab, query: before = '' } = route()
  const link = linkTo({ scope, query, tab })
  if (query === before) return
  if (!query) write('pushState', link, { visit: entry.beforeSearch ?? newVisit().visit })
  else if (before) write('replaceState', link, { ...newVisit(), beforeSearch: entry.beforeSearch })
  else write('pushState', link, { ...newVisit(), beforeSearch: entry.visit })
}

export function openFile(post: string, file: string): void {
  const link = linkTo({ ...route(), post, file })
  if (route().file) write('replaceState', link, entry)
  else write('pushState', link, { ...entry, overFeed: true })
}

export function closeFile(): void {
  if (!route().file) return
  const link = linkTo({ ...route(), file: undefined })
  if (!entry.overFeed) return write('replaceState', link, entry)
  afterBack = []
  show(link, { ...entry, overFeed: false })
  history.back()
}

/** Keeps a used code out of bookmarks and the history, without counting as a navigation. */
export function stripCode(): void {
  const fragment = new URLSearchParams(location.hash.slice(1))
  fragment.delete('code')
  const rest = String(fragment)
  write('replaceState', rest && `#${rest}`, entry)
}

/** Whether a click on a link is meant for this tab. */
export function isPlainClick(event: MouseEvent): boolean {
  return !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
}

function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element && event.target.closest('a')?.getAttribute('href')
  if (!link || !OWN_LINK.test(link) || !isPlainClick(event)) return
  event.preventDefault()
  goTo(parse(link))
}

// The feed restores its own place, since the browser would try before the posts are there.
history.scrollRestoration = 'manual'
addEventListener('popstate', followHistory)
addEventListener('click', followLink)
followHistory()
