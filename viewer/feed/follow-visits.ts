import { createEffect, createRoot, on, onCleanup } from 'solid-js'
import { toast } from '../controls/toast.tsx'
import { route, visit } from '../route.ts'
import { setSearchedFor } from '../search/matches.ts'
import { isListed } from '../state/feed-outline.ts'
import { createFeed, type Feed, type FeedStart } from '../state/feed.ts'
import { currentTab, showsFeed } from '../tabs/table.ts'
import { strings } from '../text/strings.ts'
import { type Place, placeOn, rememberPlace, storePlaces } from './places.ts'
import type { PostList } from './post-list.tsx'
import { isAtTop } from './scroll-anchor.ts'

interface Opening {
  visit: number
  feed: Feed
  place?: Place
  linked?: string
  dispose: () => void
}

/** Only a scope below a project can be an issue's. Its posts are shown even if the panel cannot be. */
async function headerOf(scope: string): Promise<Feed['Header']> {
  if (!scope.includes('.')) return undefined
  return import('../issue/open-issue.tsx').then(
    ({ openIssue }) => openIssue(scope),
    () => undefined,
  )
}

/** Gives the list the feed that the address names. The old posts stay until the new ones have come. */
export function followVisits(list: PostList): void {
  let shown: Opening | undefined
  let pending: Opening | undefined

  function startOf(place: Place | undefined, query: string): FeedStart {
    if (place) return { outline: place.outline, sight: [place.post, place.post] }
    const { scope, post } = route()
    const feed = shown?.feed
    const outline =
      feed?.scope === scope && feed.query === query && feed.tab === currentTab()?.name && feed.outline()
    return post && outline && isListed(outline.ids, post)
      ? { outline, sight: [post, post] }
      : { linked: post }
  }

  function leave(): void {
    // From the top, coming back should show the newest posts, unless the address names another.
    if (shown) rememberPlace(shown.visit, isAtTop() && !shown.linked ? undefined : list.place())
  }

  function arrive(opening: Opening): void {
    if (opening !== pending) return
    if (opening.visit !== visit()) return open()
    leave()
    setSearchedFor(opening.feed.query)
    list.show(opening.feed, opening.place, opening.linked)
    shown?.dispose()
    shown = opening
    pending = undefined
  }

  function close(): void {
    leave()
    list.show(undefined)
    shown?.dispose()
    shown = pending = undefined
  }

  function open(): void {
    pending?.dispose()
    if (!showsFeed()) return close()
    const tab = currentTab()
    const { scope, post: linked, query: typed = '' } = route()
    const [query, place] = [typed.trim(), placeOn(visit())]
    const opening = (pending = createRoot((dispose) => {
      const feed = createFeed({ scope, query, tab: tab?.name }, startOf(place, query))
      return { visit: visit(), feed, place, linked, dispose }
    }))
    Promise.all([tab?.loadLook?.(), tab || query ? undefined : headerOf(scope), opening.feed.opened]).then(
      ([look, header]) => {
        opening.feed.Header = header
        opening.feed.look = look?.default
        arrive(opening)
      },
      () => {
        toast(strings.connection.partMissing, { isProblem: true })
        if (opening !== pending) return
        opening.dispose()
        close()
      },
    )
  }

  function leavePage(): void {
    leave()
    storePlaces()
  }

  // One search is in flight at a time. When it ends, the words that are there by then go next.
  createEffect(on(visit, () => (pending?.feed.query && route().query) || open()))
  addEventListener('pagehide', leavePage)
  onCleanup(() => {
    removeEventListener('pagehide', leavePage)
    pending?.dispose()
    shown?.dispose()
    pending = undefined
  })
}
