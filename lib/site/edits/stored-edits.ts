// Edits by id. One file of the index holds an hour of them, and a tab asks about the same few many times over.
import { ID_PATTERN } from '../../../schemas/ids.ts'
import { readEdits, type StoredEdit } from '../../sessions/edits/edits.ts'
import { openAllSessions, openSessions } from '../../sessions/filing.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'

const REMEMBERED_EDITS = 2000

const remembered = new Map<string, StoredEdit>()
const keyOf = (projectId: string, id: string): string => `${projectId} ${id}`

/** After a purge. */
export function forgetEdits(): void {
  remembered.clear()
}

export function rememberEdit(stored: StoredEdit): void {
  if (remembered.size >= REMEMBERED_EDITS) forgetEdits()
  remembered.set(keyOf(stored.projectId, stored.edit.id), stored)
}

export function recallEdits(index: ProjectIndex, ids: readonly string[]): StoredEdit[] {
  const known = ids.flatMap((id) => remembered.get(keyOf(index.project, id)) ?? [])
  const read = readEdits(
    index,
    ids.filter((id) => !remembered.has(keyOf(index.project, id))),
  )
  read.forEach(rememberEdit)
  return [...known, ...read]
}

export async function findEdit(id: string, projectId?: string): Promise<StoredEdit | undefined> {
  if (!ID_PATTERN.test(id)) return undefined
  const indexes = projectId ? [await openSessions(projectId)] : await openAllSessions()
  return indexes.flatMap((index) => recallEdits(index, [id]))[0]
}
