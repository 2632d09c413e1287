// Reading edits back.
import type { Edit } from '../../../schemas/edit.ts'
import { newestFirst, type ProjectIndex } from '../../store/index/project-index.ts'
import { readWholeFile } from '../../store/read-file.ts'
import { hidesUntrustedPosts, trustedAuthors } from '../../store/trust.ts'
import { ALL_EDITS, type EditRow } from './filing.ts'

export interface ListedEdit extends EditRow {
  id: string
  projectId: string
}

export interface StoredEdit {
  projectId: string
  edit: Edit
  /** Its folder, which holds its two sides. */
  tree: string
  /** It was made on another machine. */
  fetched?: true
}

/** Newest first, read a day at a time as they are taken. `before` is an id. */
export function* newestEdits(indexes: readonly ProjectIndex[], before?: string): Generator<ListedEdit> {
  const trusted = hidesUntrustedPosts() ? trustedAuthors() : undefined
  for (const { id, index, value } of newestFirst<EditRow>(indexes, ALL_EDITS, before))
    if (trusted?.has(value.author) ?? true) yield { id, projectId: index.project, ...value }
}

export function readEdits(index: ProjectIndex, ids: readonly string[]): StoredEdit[] {
  return index.threads(ids).flatMap((records, position) => {
    const stored = records.find(({ record }) => record.id === ids[position])
    if (stored?.record.kind !== 'edit') return []
    return { projectId: index.project, edit: stored.record, tree: stored.tree, fetched: stored.fetched }
  })
}

export function readEdit(index: ProjectIndex, id: string): StoredEdit | undefined {
  return readEdits(index, [id])[0]
}

/** Empty for a side on which the file did not exist. Undefined when its content is not kept. */
export async function readSide(
  { edit, tree }: StoredEdit,
  side: 'before' | 'after',
): Promise<Buffer | undefined> {
  const entry = edit[side]?.entry
  if (!entry) return edit[side] ? undefined : Buffer.alloc(0)
  return readWholeFile({ tree, entry })
}
