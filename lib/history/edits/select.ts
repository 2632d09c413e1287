// Which edits `changes` is about.
import { compareIds, timeOf } from '../../../schemas/ids.ts'
import { UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { idsMeant, matchSession } from '../../feed/find.ts'
import { newestEdits, type ListedEdit } from '../../sessions/edits/edits.ts'
import { isInScope, type EditScope, type QueueMarks } from '../../sessions/edits/queue.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'

export interface EditFilter {
  scope: EditScope
  since: number
  until: number
  onlyUnseen: boolean
  withCleared: boolean
  coversPath?: (path: string) => boolean
}

/** Newest first. Nothing older than the filter allows is read. */
export function* selectEdits(
  indexes: readonly ProjectIndex[],
  marks: QueueMarks,
  { scope, since, until, onlyUnseen, withCleared, coversPath }: EditFilter,
): Generator<ListedEdit> {
  const clearedUpTo = withCleared ? undefined : marks.clearedUpTo(scope)
  for (const edit of newestEdits(indexes)) {
    if (timeOf(edit.id) < since || (clearedUpTo && compareIds(edit.id, clearedUpTo) <= 0)) return
    if (timeOf(edit.id) >= until || !isInScope(edit, scope) || coversPath?.(edit.path) === false) continue
    if ((withCleared || !marks.isCleared(edit)) && !(onlyUnseen && marks.isSeen(edit.id))) yield edit
  }
}

function editsEndingSo(indexes: readonly ProjectIndex[], typed: string): ListedEdit[] {
  return indexes.flatMap((index) => idsMeant(index, typed).flatMap(([id]) => listedEdit(index, id) ?? []))
}

/** Takes an id or its end. Looks in `nearProject` first. */
export function findEdit(typed: string, indexes: readonly ProjectIndex[], nearProject: string): ListedEdit {
  const all = editsEndingSo(indexes, typed.trim().toLowerCase())
  const near = all.filter(({ projectId }) => projectId === nearProject)
  const [match, rival] = near.length > 0 ? near : all
  if (!match)
    throw new UserError(
      'not-found',
      `No edit has the id "${oneLine(typed)}". "dailies changes" lists them. Put -- before a path.`,
    )
  if (rival) throw new UserError('ambiguous', `Both ${match.id} and ${rival.id} end so. Give the whole id.`)
  return match
}

/** Undefined when no such session has made an edit. */
export function findEditingSession(typed: string, indexes: readonly ProjectIndex[]): string | undefined {
  function* sessions(): Generator<string> {
    for (const { session } of newestEdits(indexes)) if (session) yield session
  }
  return matchSession(typed, sessions())
}

function listedEdit(index: ProjectIndex, id: string): ListedEdit | undefined {
  // The list starts at the edit itself, unless it is hidden from this reader.
  for (const edit of newestEdits([index], `${id}z`)) return edit.id === id ? edit : undefined
  return undefined
}
