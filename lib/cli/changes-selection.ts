// From the arguments of `changes` to the edits that they mean.
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { byFile, changeOf, fileKey, type Change } from '../history/edits/change.ts'
import { findEdit, findEditingSession, selectEdits, type EditFilter } from '../history/edits/select.ts'
import { first } from '../history/first.ts'
import { pathTest } from '../history/patterns.ts'
import type { Place } from '../project/place.ts'
import type { ListedEdit } from '../sessions/edits/edits.ts'
import { QueueMarks } from '../sessions/edits/queue.ts'
import { openAllSessions, openSessions } from '../sessions/filing.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { AFTER_DASHES, type Arguments } from './arguments.ts'
import { periodOf } from './period.ts'

/** How many of the project's newest edits are read to name the branches that have some. */
const EDITS_FOR_HINT = 500

export interface Selection {
  indexes: ProjectIndex[]
  marks: QueueMarks
  filter: EditFilter
  /** The edit whose id was given. */
  named?: ListedEdit
}

export function limitOf(args: Arguments): number {
  return args.limit() ?? Infinity
}

function sessionOf(args: Arguments, indexes: readonly ProjectIndex[]): string | undefined {
  const typed = args.get('session')
  if (typed === undefined) return undefined
  const session = findEditingSession(typed, indexes)
  // A session that is followed may not have made its first edit yet.
  if (session !== undefined || args.has('follow')) return session ?? typed
  throw new UserError(
    'not-found',
    `No session "${oneLine(typed)}" has made an edit here. "dailies sessions" lists them, and --all looks in every project.`,
  )
}

/** `now` is what `--since` counts back from. */
export async function select(args: Arguments, here: Place, now: number): Promise<Selection> {
  const [typed, extra] = args.positionals
  if (extra !== undefined)
    throw args.misuse(`changes takes one edit, and did not expect "${oneLine(extra)}". Put -- before paths`)
  const everywhere = args.has('all') || typed !== undefined
  const indexes = everywhere ? await openAllSessions() : [await openSessions(here.projectId)]
  const named = typed === undefined ? undefined : findEdit(typed, indexes, here.projectId)
  const [paths, session] = [args.all(AFTER_DASHES), sessionOf(args, indexes)]
  const { projectId, lane } = named ?? here
  const filter = {
    // A session is followed into whichever worktree it goes.
    scope: args.has('all') ? { session } : { projectId, lane: session ? undefined : lane, session },
    ...periodOf(args, Infinity, now),
    onlyUnseen: args.has('unseen'),
    withCleared: args.has('cleared'),
    coversPath: paths.length > 0 ? pathTest(paths, here.root) : undefined,
  }
  return { indexes, marks: new QueueMarks(), filter, named }
}

function* eachAlone(edits: Iterable<ListedEdit>): Generator<Change> {
  for (const edit of edits) yield changeOf(edit)
}

/** Newest first. */
export function changesOf({ indexes, marks, filter, named }: Selection, args: Arguments): Iterable<Change> {
  const edits = selectEdits(indexes, marks, filter)
  const perFile = args.has('by-file') || args.has('quickfix')
  if (!named) return first(perFile ? byFile(edits) : eachAlone(edits), limitOf(args))
  const whole = perFile && byFile(edits).find(({ newest }) => fileKey(newest) === fileKey(named))
  return [whole || changeOf(named)]
}

/** Says where the edits are instead, if there are any that the other filters let through. */
export function nothingListed({ indexes, marks, filter }: Selection): string {
  const newest = (wider: Partial<EditFilter>, count: number): ListedEdit[] => [
    ...first(selectEdits(indexes, marks, { ...filter, ...wider }), count),
  ]
  const { projectId, lane } = filter.scope
  const inProject = lane === undefined ? [] : newest({ scope: { projectId } }, EDITS_FOR_HINT)
  const lanes = [...new Set(inProject.map((edit) => edit.lane))].filter((other) => other !== lane)
  const hasCleared = newest({ withCleared: true }, 1).some((edit) => marks.isCleared(edit))
  const sentences = [
    lanes.length > 0
      ? `No edits here, but other branches or worktrees have some: ${oneLine(lanes.join(', '))}. --all lists them.`
      : 'No edits.',
    hasCleared && '--cleared lists those that were cleared.',
  ]
  return sentences.filter(Boolean).join(' ')
}
