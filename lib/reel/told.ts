// What earlier reels told. It is read from their posts, so it holds on every machine that has the store.
import { isFitToTell } from '../devlog/summary/in-period.ts'
import { keyOfSource } from '../feed/reel-keys.ts'
import { titledAsReels } from '../feed/reel-posts.ts'
import { latestAnswers, readThreads, type Thread } from '../feed/thread.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import type { Story } from './material.ts'

export const CHOICES = ['Approve', 'Reject'] as const

export function keysOf(stories: readonly Story[]): string[] {
  return [...new Set(stories.flatMap(({ key, covers, source }) => [key, ...covers, keyOfSource(source)]))]
}

export function reelsSince(feed: ProjectIndex, since: number): Thread[] {
  return readThreads(feed, titledAsReels(feed, since)).filter(
    (thread) => thread.post.reel && isFitToTell(thread),
  )
}

function isRejected(thread: Thread): boolean {
  const [question] = thread.post.questions
  const rejection = question?.options.find(({ label }) => label === CHOICES[1])
  return [...latestAnswers(thread).values()].some(({ choices }) => choices.includes(rejection?.id ?? ''))
}

/** A reel from before `since` can have told nothing that happened after it. */
export function toldSince(feed: ProjectIndex, since: number): Set<string> {
  return new Set(
    reelsSince(feed, since).flatMap((thread) => (isRejected(thread) ? [] : (thread.post.reel?.told ?? []))),
  )
}

/** An id is typed by its start, or by its random end, which may follow its letter as `log --oneline` has it. */
export function isLeftOut(id: string, without: readonly string[]): boolean {
  return without.some((typed) => {
    const [, letter = '', end = ''] = /^([a-z]_)?(.*)$/s.exec(typed) ?? []
    return id.startsWith(typed) || (id.startsWith(letter) && id.endsWith(end))
  })
}
