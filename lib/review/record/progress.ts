// Follows a run's stages and agents, and writes down how far it is.
import type { ReviewProgress } from '../../../schemas/live.ts'
import type { ReviewEnding } from '../../../schemas/review.ts'
import { log } from '../../config/log.ts'
import { replaceFile } from '../../config/private-files.ts'
import { isErased } from '../../stages/journal.ts'
import { progressPath, stopped } from './progress-file.ts'

const GATHER_MS = 100

type Facts = Omit<ReviewProgress, 'updated' | 'state' | 'stages' | 'workers'>
type Shown = ReviewProgress['stages'][number]

export interface Activity {
  tell: (detail: string) => void
  end: (state?: Shown['state']) => void
}

export class Progress {
  private readonly facts: () => Facts
  private readonly stages = new Map<Shown, number>()
  private readonly workers = new Set<Shown>()
  private due?: NodeJS.Timeout
  private hasEnded = false

  constructor(facts: () => Facts) {
    this.facts = facts
    this.write(this.now())
  }

  /** One with a space in its name is part of another, and shows only through its agent. */
  stage(name: string, round: number): Activity {
    const stage: Shown = { name, state: 'running' }
    for (const [known] of this.stages) if (known.name === name) this.stages.delete(known)
    if (!name.includes(' ')) this.stages.set(stage, round)
    return this.follow(stage)
  }

  worker(name: string): Activity {
    const worker: Shown = { name, state: 'running' }
    this.workers.add(worker)
    return this.follow(worker)
  }

  changed(): void {
    if (!this.hasEnded) this.due ??= setTimeout(() => this.write(this.now()), GATHER_MS).unref()
  }

  end(ending: ReviewEnding, problem: string | undefined): void {
    this.hasEnded = true
    this.write({ ...stopped(this.now(), ending), problem })
  }

  private follow(shown: Shown): Activity {
    this.changed()
    return {
      tell: (detail) => {
        shown.detail = detail
        this.changed()
      },
      end: (state = 'done') => {
        Object.assign(shown, { state, detail: undefined })
        this.workers.delete(shown)
        this.changed()
      },
    }
  }

  private now(): ReviewProgress {
    const facts = this.facts()
    return {
      ...facts,
      updated: Date.now(),
      state: 'running',
      stages: [...this.stages].flatMap(([stage, round]) => (round === facts.round ? [stage] : [])),
      workers: Array.from(this.workers, ({ name, detail }) => ({ name, detail })),
    }
  }

  private write(progress: ReviewProgress): void {
    clearTimeout(this.due)
    this.due = undefined
    try {
      if (!isErased(progress.id)) replaceFile(progressPath(progress.id), JSON.stringify(progress))
    } catch (error) {
      log("writing a review's progress", error)
    }
  }
}
