// The watcher never names a removed post, so a tab asks after each post that it still holds something of.
import { toast } from '../controls/toast.tsx'
import { lifetime } from '../media/lifetime.ts'
import { closeFile, route } from '../route.ts'
import { forgetUnheldPosts, isGone } from '../state/posts.ts'
import { clearSelection, selection } from '../state/selection.ts'
import { onStale } from '../watcher/socket.ts'
import { correctReadMarks, discardUnfinished, unfinished } from './leftovers.ts'
import { dueRemovals, endUndo, leavingPosts } from './removing.ts'
import { words } from './words.ts'

/** By then every tab's feed has dropped the post. Sooner, one could show it again, or mark it as read again. */
const FEEDS_CAUGHT_UP_MS = 3000

const inFullScreen = (): string | undefined => route().file && route().post

function postsOfConcern(): Set<string> {
  const posts = [
    ...unfinished().map(({ post }) => post),
    ...leavingPosts(),
    inFullScreen(),
    selection()?.post,
  ]
  return new Set(posts.filter((post) => post !== undefined))
}

/** `onOrphaned` is given the unsent words on a post that was not removed from this browser. */
export function followRemovedPosts(onOrphaned: (texts: string[]) => void): void {
  let awaitsViewer = false

  function forget(id: string): void {
    const wasWanted = leavingPosts().includes(id)
    // Words are shown only once, so not in a tab that nobody is looking at.
    const mustWait = !wasWanted && document.hidden
    const texts = mustWait ? [] : discardUnfinished(id)
    awaitsViewer ||= mustWait
    if (!wasWanted && texts.length > 0) onOrphaned(texts)
    else if (inFullScreen() === id) toast(words.viewedGone)
    if (inFullScreen() === id) closeFile()
    if (selection()?.post === id) clearSelection()
    endUndo(id)
    if (wasWanted) setTimeout(() => dueRemovals.set(id, undefined), FEEDS_CAUGHT_UP_MS)
    forgetUnheldPosts()
  }

  function sweep(): void {
    awaitsViewer = false
    for (const id of postsOfConcern()) void isGone(id).then((gone) => gone && forget(id))
    setTimeout(() => void correctReadMarks().catch(console.warn), FEEDS_CAUGHT_UP_MS)
  }

  sweep()
  onStale(sweep)
  addEventListener('visibilitychange', () => awaitsViewer && sweep(), { signal: lifetime() })
}
