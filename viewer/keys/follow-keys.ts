import type { PostList } from '../feed/post-list.tsx'
import { lifetime } from '../media/lifetime.ts'
import { route } from '../route.ts'
import { showsFeed } from '../tabs/table.ts'
import { followAim } from './aim.ts'
import { isHelpOpen, setHelpOpen, SHORTCUTS } from './key-table.ts'
import { dropStrayTyping, isSpokenFor } from './typing.ts'
import { comparing } from '../versions/comparing.ts'

export function followKeys(list: PostList): void {
  function handleKey(event: KeyboardEvent): void {
    const { key, target } = event
    if (isSpokenFor(event) || comparing()) return
    if (isHelpOpen()) {
      if (key !== '?' && key !== 'Escape') return
      event.preventDefault()
      return void setHelpOpen(false)
    }
    const place = route().file ? 'fullScreen' : 'feed'
    const shortcut = SHORTCUTS.find(({ keys, only = place }) => keys.includes(key) && only === place)
    if (
      !shortcut?.run ||
      !(showsFeed() || shortcut.inEveryTab) ||
      (shortcut.yieldsTo && target instanceof Element && target.matches(shortcut.yieldsTo))
    )
      return
    event.preventDefault()
    if (shortcut.repeats || !event.repeat) shortcut.run({ key, by: key === shortcut.keys[0] ? 1 : -1, list })
  }

  followAim()
  const signal = lifetime()
  dropStrayTyping(signal)
  addEventListener('keydown', handleKey, { signal })
}
