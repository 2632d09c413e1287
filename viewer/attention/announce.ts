import { placeName } from '../../schemas/place-names.ts'
import { timeOf } from '../../schemas/ids.ts'
import type { SitePost } from '../../schemas/site.ts'
import { titleOf } from '../post/post-title.ts'
import { goTo } from '../route.ts'
import { strings } from '../text/strings.ts'

/** Anything older is being pushed for another reason, such as a receipt or a sync. */
const NEWS_MS = 5 * 60_000
/** Lets a tab that the person is looking at claim the news first, and say nothing. */
const HEAD_START_MS = 150

/** A post that nobody has responded to, or the agent's latest reply. */
function newsIn(post: SitePost): { id: string; body: string } | undefined {
  const last = post.comments.at(-1)
  if (post.untrusted || last?.untrusted) return undefined
  if (last) return last.by === 'agent' ? { id: last.id, body: last.text } : undefined
  if (post.edit || post.devlog || post.questions.some(({ answer }) => answer)) return undefined
  const facts = [post.questions.length > 0 && strings.question.open, post.project, placeName(post)]
  return { id: post.id, body: facts.filter(Boolean).join(' · ') }
}

export async function announce(post: SitePost): Promise<void> {
  const news = newsIn(post)
  if (!news || Date.now() - timeOf(news.id) > NEWS_MS) return
  const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))
  if (!document.hasFocus()) await pause(HEAD_START_MS)
  // Every tab hears the same push. The one that gets the lock keeps it for as long as this is news.
  await navigator.locks.request(`dailies:news:${news.id}`, { ifAvailable: true }, (lock) => {
    if (lock && !document.hasFocus()) {
      const notification = new Notification(titleOf(post), { body: news.body, tag: news.id })
      notification.addEventListener('click', () => {
        window.focus()
        goTo({ post: post.id })
        notification.close()
      })
    }
    return lock && pause(NEWS_MS)
  })
}
