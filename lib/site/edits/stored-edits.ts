// Edits by id. One file of the index holds an hour of them, and a tab asks about the same few many times over.
import { ID_PATTERN } from '../../../schemas/ids.ts'
import type { StoredEdit } from '../../sessions/edits/edits.ts'
import { openAllSessions, openSessions } from '../../sessions/filing.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'

const REMEMBERED_EDITS = 2000

const remembered = new Map<string, StoredEdit>()

/** After a purge. */
export function forgetEdits(): void {
  remembered.clear()
}

export function readEdits(index: ProjectIndex, ids: readonly string[]): StoredEdit[] {
  if (remembered.size > REMEMBERED_EDITS) forgetEdits()
  const keyOf = (id: string): string => `${index.project} ${id}`
  const unread = [...new Set(ids)].filter((id) => !remembered.has(keyOf(id)))
  for (const { record, tree, fetched } of index.threads(unread).flat()) {
    if (record.kind === 'edit')
      remembered.set(keyOf(record.id), { projectId: index.project, edit: record, tree, fetched })
  }
  return ids.flatMap((id) => remembered.get(keyOf(id)) ?? [])
}

export async function findEdit(id: string, projectId?: string): Promise<StoredEdit | undefined> {
  if (!ID_PATTERN.test(id)) return undefined
  const indexes = projectId ? [await openSessions(projectId)] : await openAllSessions()
  return indexes.flatMap((index) => readEdits(index, [id]))[0]
}
