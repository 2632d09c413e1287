// The index of the sessions ref. It is apart from the feed's, so that edits cost the feed nothing.
import { isSessionRecord } from '../../schemas/kinds.ts'
import type { AnyRecord } from '../../schemas/records.ts'
import { mainIdOf } from '../store/aliases.ts'
import { openIndex } from '../store/index/open-index.ts'
import type { Filing, IndexPlan, ProjectIndex } from '../store/index/project-index.ts'
import { SESSIONS, tipsByProject } from '../store/refs.ts'
import { fileEdit } from './edits/filing.ts'
import { fileKept } from './kept/filing.ts'

function fileRecord(record: AnyRecord): Filing | undefined {
  if (!isSessionRecord(record)) return undefined
  return record.kind === 'edit' ? fileEdit(record) : fileKept(record)
}

export const SESSIONS_PLAN: IndexPlan = { stream: SESSIONS, version: 2, file: fileRecord }

export function openSessions(projectId: string): Promise<ProjectIndex> {
  return openIndex(mainIdOf(projectId), SESSIONS_PLAN)
}

export async function openAllSessions(): Promise<ProjectIndex[]> {
  const indexes = []
  for (const [projectId, tips] of tipsByProject(SESSIONS))
    indexes.push(await openIndex(projectId, SESSIONS_PLAN, tips))
  return indexes
}
