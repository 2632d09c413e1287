// Tells the tabs how far this machine's reviews are. It looks by the clock, since a killed process changes no file.
import { log } from '../../config/log.ts'
import { reviewsInProgress } from '../../review/record/progress-file.ts'
import type { Tabs } from './tabs.ts'

const LOOK_MS = 400

export class ReviewFollower {
  private readonly tabs: Tabs
  private readonly timer = setInterval(() => this.look(), LOOK_MS).unref()
  private told?: string
  /** Moves on only when a tab connects, so that no card goes from under a reader. */
  private now = 0

  constructor(tabs: Tabs) {
    this.tabs = tabs
  }

  tellAgain(): void {
    this.now = Date.now()
    this.told = undefined
    this.look()
  }

  close(): void {
    clearInterval(this.timer)
  }

  private look(): void {
    if (this.tabs.count === 0) return
    try {
      const reviews = reviewsInProgress(this.now)
      const text = JSON.stringify(reviews)
      if (text !== this.told) this.tabs.tell({ type: 'reviews', reviews })
      this.told = text
    } catch (error) {
      log('following reviews', error)
    }
  }
}
