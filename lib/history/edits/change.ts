// One edit, or a run of edits to one file.
import { diffLines, type LineDiff } from '../../media/line-diff.ts'
import { readEdit, readSide, type ListedEdit, type StoredEdit } from '../../sessions/edits/edits.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'

export interface Change {
  newest: ListedEdit
  oldest: ListedEdit
  /** Newest first. */
  edits: ListedEdit[]
}

export function changeOf(edit: ListedEdit): Change {
  return { newest: edit, oldest: edit, edits: [edit] }
}

export function fileKey({ projectId, lane, machine, path }: ListedEdit): string {
  return JSON.stringify([projectId, lane, machine, path])
}

/** Takes and gives the newest first. */
export function byFile(edits: Iterable<ListedEdit>): Change[] {
  const changes = new Map<string, Change>()
  for (const edit of edits) {
    const key = fileKey(edit)
    const change = changes.get(key)
    if (change) {
      change.oldest = edit
      change.edits.push(edit)
    } else changes.set(key, changeOf(edit))
  }
  return [...changes.values()]
}

export function actionOf({ newest, oldest }: Change): 'added' | 'modified' | 'deleted' {
  if (!newest.after) return 'deleted'
  return oldest.before ? 'modified' : 'added'
}

/** Summed over its edits, so a line that was written and then taken out counts on both sides. */
export function linesOf({ edits }: Change): { added: number; removed: number } | undefined {
  const total = (side: 'added' | 'removed'): number => edits.reduce((sum, edit) => sum + (edit[side] ?? 0), 0)
  return edits.every(({ added }) => added !== undefined)
    ? { added: total('added'), removed: total('removed') }
    : undefined
}

export function storedEdit(
  { id, projectId }: ListedEdit,
  indexes: readonly ProjectIndex[],
): StoredEdit | undefined {
  const index = indexes.find(({ project }) => project === projectId)
  return index && readEdit(index, id)
}

export type Texts = [before: string, after: string]

/** Before its first edit and after its last. Undefined unless both are kept as text. */
export async function textsOf(
  { newest, oldest }: Change,
  indexes: readonly ProjectIndex[],
): Promise<Texts | undefined> {
  const textOf = async (edit: ListedEdit, side: 'before' | 'after'): Promise<string | undefined> => {
    const stored = edit.form === 'text' ? storedEdit(edit, indexes) : undefined
    return stored && (await readSide(stored, side))?.toString()
  }
  const [before, after] = [await textOf(oldest, 'before'), await textOf(newest, 'after')]
  return before === undefined || after === undefined ? undefined : [before, after]
}

/** Undefined unless both sides are kept as text, and can be compared. */
export async function diffOf(
  change: Change,
  indexes: readonly ProjectIndex[],
): Promise<LineDiff | undefined> {
  const texts = await textsOf(change, indexes)
  return texts && diffLines(...texts)
}
