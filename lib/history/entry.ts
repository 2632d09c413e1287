import type { Post, Response } from '../../schemas/records.ts'
import { inOrder, type Thread } from '../feed/thread.ts'
import { hidesUntrustedPosts } from '../store/trust.ts'

/** One record of the history, with the thread that gives it meaning. */
export interface Entry {
  thread: Thread
  record: Post | Response
  /** Its author is not trusted. An agent's shell is given no such entry. */
  untrusted: boolean
}

/** Oldest first, by the thread's own clock. Receipts are bookkeeping, and are left out. */
export function entriesOfThread(thread: Thread): Entry[] {
  const held = hidesUntrustedPosts() ? [] : thread.held
  const responses = inOrder([...thread.responses, ...held]).filter(({ kind }) => kind !== 'receipt')
  return [thread.post, ...responses].map((record) => ({
    thread,
    record,
    untrusted: Boolean(thread.untrusted) || held.some(({ id }) => id === record.id),
  }))
}
