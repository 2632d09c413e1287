// What the person has seen and cleared. It is this machine's, and the page and the terminal share it.
import { appendFileSync } from 'node:fs'
import { compareIds } from '../../../schemas/ids.ts'
import { nameFor } from '../../config/digest.ts'
import { statePath } from '../../config/paths.ts'
import {
  inFolder,
  listFolder,
  PRIVATE_FILE,
  readJson,
  readText,
  removeFile,
  replaceFile,
} from '../../config/private-files.ts'
import { dayOf } from '../../store/index/layout.ts'
import type { ListedEdit } from './edits.ts'

/** Some edits: those that have each field that is given. An empty `issue` is for those that have none. */
export type EditScope = Partial<Pick<ListedEdit, 'projectId' | 'lane' | 'issue' | 'session'>>

interface Clearing {
  scope: EditScope
  upTo: string
}

export function queuePath(...names: string[]): string {
  return statePath('edit-queue', ...names)
}

export function isInScope(edit: EditScope, { projectId, lane, issue, session }: EditScope): boolean {
  return (
    (projectId ?? edit.projectId) === edit.projectId &&
    (lane ?? edit.lane) === edit.lane &&
    (issue ?? edit.issue ?? '').toUpperCase() === (edit.issue ?? '').toUpperCase() &&
    (session ?? edit.session) === edit.session
  )
}

/** Takes that edit and the earlier ones out of the queue. They stay in the store. */
export function clearQueue({ projectId, lane, issue, session }: EditScope, upTo: string): void {
  const scope = { projectId, lane, issue, session }
  replaceFile(
    queuePath('cleared', nameFor(JSON.stringify(scope))),
    JSON.stringify({ scope, upTo } satisfies Clearing),
  )
}

/** They name lanes and issues. */
export function forgetClearings(projectIds: readonly string[]): void {
  for (const path of listFolder(queuePath('cleared')).map((name) => queuePath('cleared', name)))
    if (projectIds.includes(readJson<Clearing>(path)?.scope.projectId ?? '')) removeFile(path)
}

export function markSeen(ids: readonly string[], seen: boolean): void {
  for (const id of ids) {
    const path = queuePath('seen', dayOf(id))
    inFolder(path, () => appendFileSync(path, `\n${seen ? '+' : '-'}${id}`, { mode: PRIVATE_FILE }))
  }
}

/** As it stood when this was made. */
export class QueueMarks {
  private readonly clearings = listFolder(queuePath('cleared')).flatMap(
    (name) => readJson<Clearing>(queuePath('cleared', name)) ?? [],
  )
  private readonly seenByDay = new Map<string, Map<string, boolean>>()

  isCleared(edit: EditScope & { id: string }): boolean {
    return this.clearings.some(({ scope, upTo }) => compareIds(edit.id, upTo) <= 0 && isInScope(edit, scope))
  }

  /** Every edit in the scope up to this id is cleared, so a list of the queue can stop there. */
  clearedUpTo(within: EditScope): string | undefined {
    const covering = this.clearings.filter(
      ({ scope }) => (scope.issue === undefined || within.issue !== undefined) && isInScope(within, scope),
    )
    return covering
      .map(({ upTo }) => upTo)
      .toSorted(compareIds)
      .at(-1)
  }

  isSeen(id: string): boolean {
    const day = dayOf(id)
    const marks =
      this.seenByDay.get(day) ??
      new Map(
        readText(queuePath('seen', day))
          ?.split('\n')
          .map((line) => [line.slice(1), line.startsWith('+')]),
      )
    this.seenByDay.set(day, marks)
    return marks.get(id) ?? false
  }
}
