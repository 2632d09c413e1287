// Which session is owed the feedback on a post. None here is, if the post was made on another machine.
import { existsSync } from 'node:fs'
import { statePath } from '../config/paths.ts'
import { readText, replaceFile } from '../config/private-files.ts'
import type { Thread } from '../feed/thread.ts'
import { mainIdOf } from '../store/aliases.ts'
import { holderOf, isAlive, laneKey, readSession, visitorsOf, type Session } from './sessions.ts'

/** The session that made the post while it lives, and otherwise the last one to take the post over. */
export function ownerOf({ post, fetched }: Thread): string | undefined {
  if (fetched) return undefined
  const maker = post.session && holderOf(post.session)
  if (maker && isAlive(readSession(maker))) return maker
  const adopter = readText(statePath('adopted', post.id))
  return adopter ? holderOf(adopter) : maker
}

export function liveOwnerOf(thread: Thread): string | undefined {
  const owner = ownerOf(thread)
  return owner && isAlive(readSession(owner)) ? owner : undefined
}

/** The live session that was handed this feedback. It may have lost the post since, to its maker's return. */
export function liveTakerOf({ responses, fetched }: Thread, feedback: string): string | undefined {
  const taker = responses.flatMap((record) =>
    record.kind === 'receipt' && record.takenBy && record.feedback.includes(feedback)
      ? holderOf(record.takenBy)
      : [],
  )[0]
  return !fetched && taker && isAlive(readSession(taker)) ? taker : undefined
}

/** Post by post, since one session may have posted in several worktrees and projects. */
export function adopt({ post }: Thread, session: string): void {
  replaceFile(statePath('adopted', post.id), session)
}

function worktreeMadeIn({ projectId, post }: Thread): string | undefined {
  const root = post.session && readSession(post.session)?.postedFrom?.[laneKey(projectId, post.lane)]
  return root && existsSync(root) ? root : undefined
}

function lastOfMaker({ post, fetched }: Thread): Session | undefined {
  return post.session && !fetched ? readSession(holderOf(post.session)) : undefined
}

/** A post's work goes on where it was made, or where its session ended in the same project. */
export function carriesOn(thread: Thread, session: Session, lanes = [session.lane]): boolean {
  if (thread.fetched || thread.post.awaitedBy || mainIdOf(session.projectId) !== thread.projectId)
    return false
  const madeIn = worktreeMadeIn(thread)
  return (
    session.root === lastOfMaker(thread)?.root ||
    (madeIn ? session.root === madeIn : lanes.includes(thread.post.lane))
  )
}

/** The first live session to have started there after the post's own ended. One that ran beside it is not. */
export function successorFor(thread: Thread): string | undefined {
  const maker = lastOfMaker(thread)
  if (!maker) return undefined
  // A client that was killed never said that it ended.
  const endedAt = maker.endedAt ?? maker.seenAt
  return [...new Set([maker.root, worktreeMadeIn(thread) ?? maker.root])]
    .flatMap(visitorsOf)
    .flatMap((id) => readSession(id) ?? [])
    .filter((session) => session.startedAt >= endedAt && isAlive(session) && carriesOn(thread, session))
    .toSorted((a, b) => a.startedAt - b.startedAt)[0]?.id
}
