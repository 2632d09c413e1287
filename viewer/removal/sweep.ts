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

/** Until every tab's feed has dropped the post, or it would show again for a moment. */
const STAY_HIDDEN_MS = 3000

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
    if (!wasWanted && document.hidden) awaitsViewer = true
    else {
      const texts = discardUnfinished(id)
      if (!wasWanted && texts.length > 0) onOrphaned(texts)
    }
    if (inFullScreen() === id) {
      closeFile()
      toast(words.viewedGone)
    }
    if (selection()?.post === id) clearSelection()
    endUndo(id)
    if (wasWanted) setTimeout(() => dueRemovals.set(id, undefined), STAY_HIDDEN_MS)
    forgetUnheldPosts()
  }

  function sweep(): void {
    awaitsViewer = false
    for (const id of postsOfConcern()) void isGone(id).then((gone) => gone && forget(id))
    correctReadMarks().catch(console.warn)
  }

  sweep()
  onStale(sweep)
  addEventListener('visibilitychange', () => awaitsViewer && sweep(), { signal: lifetime() })
}
