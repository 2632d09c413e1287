// Following the queue. Each look compares it whole with the last, so no order of commits can hide an edit.
import { statSync } from 'node:fs'
import { listFolder } from '../../config/private-files.ts'
import type { ListedEdit } from '../../sessions/edits/edits.ts'
import { queuePath, type QueueMarks } from '../../sessions/edits/queue.ts'
import { SESSIONS, tipsUnder } from '../../store/refs.ts'
import { namedAuthors } from '../../store/trust.ts'
import { fileKey } from './change.ts'

export type QueueEvent =
  | { type: 'edit'; edit: ListedEdit }
  | { type: 'clear'; ids: string[] }
  | { type: 'seen'; ids: string[]; seen: boolean }
  | { type: 'counts'; edits: number; files: number; unseen: number }

/** Cheap to take, and different whenever the queue may be. */
export function queueStamp(): string {
  const marks = ['cleared', 'seen'].flatMap((folder) =>
    listFolder(queuePath(folder)).map((name) => {
      const { ino, size, mtimeMs } = statSync(queuePath(folder, name), { throwIfNoEntry: false }) ?? {}
      return [ino, size, mtimeMs]
    }),
  )
  return JSON.stringify([tipsUnder(SESSIONS.own, SESSIONS.peers), marks, namedAuthors()])
}

export class QueueFollower {
  /** Whether each edit was seen, at the last look. */
  private known?: Map<string, boolean>
  private readonly backlog: number

  /** `backlog` is how many of the edits that are there at the first look are told. */
  constructor(backlog: number) {
    this.backlog = backlog
  }

  /** `queue` has the newest first. The first look, and each that finds a difference, ends with the counts. */
  look(queue: readonly ListedEdit[], marks: QueueMarks): QueueEvent[] {
    const before = this.known
    const now = new Map(queue.map(({ id }) => [id, marks.isSeen(id)]))
    this.known = now
    const gone = [...(before?.keys() ?? [])].filter((id) => !now.has(id))
    const added = before ? queue.filter(({ id }) => !before.has(id)) : queue.slice(0, this.backlog)
    const events: QueueEvent[] = [
      ...(gone.length > 0 ? [{ type: 'clear', ids: gone } as const] : []),
      ...added.toReversed().map((edit) => ({ type: 'edit', edit }) as const),
    ]
    for (const seen of [true, false]) {
      const ids = [...now.keys()].filter((id) => now.get(id) === seen && before?.get(id) === !seen)
      if (ids.length > 0) events.push({ type: 'seen', ids, seen })
    }
    if (before && events.length === 0) return []
    const unseen = [...now.values()].filter((seen) => !seen).length
    return [...events, { type: 'counts', edits: now.size, files: new Set(queue.map(fileKey)).size, unseen }]
  }
}
