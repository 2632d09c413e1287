// Tells the tabs how far this machine's reviews are. It looks by the clock, since a killed process changes no file.
import { log } from '../../config/log.ts'
import { reviewsInProgress } from '../../review/record/progress-file.ts'
import type { Tabs } from './tabs.ts'

const LOOK_MS = 400
const SHOWN_AFTER_ENDING_MS = 60 * 60_000
const NONE = '[]'

export class ReviewFollower {
  private readonly tabs: Tabs
  private readonly timer = setInterval(() => this.look(), LOOK_MS).unref()
  private told = NONE
  /** Moves on only when a tab connects, so that no card goes from under a reader. */
  private since = 0

  constructor(tabs: Tabs) {
    this.tabs = tabs
  }

  tellAgain(): void {
    this.since = Date.now() - SHOWN_AFTER_ENDING_MS
    this.look(true)
  }

  close(): void {
    clearInterval(this.timer)
  }

  private look(hasNewTab = false): void {
    if (this.tabs.count === 0) return
    try {
      const reviews = reviewsInProgress(this.since)
      const text = JSON.stringify(reviews)
      if (text !== this.told || (hasNewTab && text !== NONE)) this.tabs.tell({ type: 'reviews', reviews })
      this.told = text
    } catch (error) {
      log('following reviews', error)
    }
  }
}
