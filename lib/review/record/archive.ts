// Commits a run to the sessions ref, as a session whose one kind of part is the review.
import type { Trajectory } from '../../../schemas/atif.ts'
import type { Evaluation } from '../../../schemas/review.ts'
import type { KeptReview, KeptSession, Label } from '../../../schemas/session-records.ts'
import type { Backend } from '../../agents/call.ts'
import { counted, oneLine } from '../../config/plain-text.ts'
import { issueKeyOf } from '../../project/issue-key.ts'
import { openAllSessions, openSessions } from '../../sessions/filing.ts'
import { omittedIds, withPartsLock } from '../../sessions/kept/omissions.ts'
import { REVIEW_FILES } from '../../sessions/kept/reviews.ts'
import { appendLabel, readSession, type StoredSession } from '../../sessions/kept/sessions.ts'
import { appendRecord, signature } from '../../store/append.ts'
import type { Tree } from '../../store/read-object.ts'
import { SESSIONS } from '../../store/refs.ts'
import { ensureStore } from '../../store/repository.ts'
import { writeBytes } from '../../store/write-file.ts'
import { whileWriting } from '../../store/writers.ts'
import type { Review } from '../review.ts'
import { CLIENT_NAMES, type Account } from './trajectory.ts'

export interface Archived extends Account {
  backends: Backend[]
  diff: string
  trajectory: Trajectory
}

type Verdict = Pick<Label, 'outcome' | 'text'>

/** Undefined until some finding has been decided on. */
export function verdictOf(
  { accepted: { part, whole } }: Evaluation,
  { options }: Review,
): Verdict | undefined {
  if (whole === 0) return undefined
  return {
    outcome: part === 0 ? 'rejected' : part < whole ? 'mixed' : 'accepted',
    text: `${part} of ${counted(whole, 'finding')} chosen${options.yes ? ', with --yes' : ''}`,
  }
}

async function storedOf({ place, session }: Review): Promise<StoredSession | undefined> {
  return readSession(await openSessions(place.projectId), session, { onlyTrusted: true })
}

async function commitRoot(review: Review, started: number): Promise<void> {
  const { session, place, workspace, options } = review
  const { branch } = workspace
  const root: KeptSession = {
    ...signature('session', started),
    by: 'agent',
    session,
    clock: 0,
    client: CLIENT_NAMES[options.agents.review.backend],
    project: place.project,
    lane: laneOf(review),
    branch,
    issue: branch && issueKeyOf(branch),
    text: '',
  }
  await appendRecord(place.projectId, root, `session: ${session}`, undefined, SESSIONS)
}

export function laneOf({ place, workspace: { branch } }: Pick<Review, 'place' | 'workspace'>): string {
  return branch && branch !== place.branch ? branch : place.lane
}

function commitReview(review: Review, run: Archived, { root, reviews }: StoredSession): Promise<void> {
  const { session, place, workspace, options } = review
  const titles = run.rounds.flatMap(({ findings }) => findings.map(({ title }) => oneLine(title)))
  const contents = [
    [REVIEW_FILES.rounds, JSON.stringify(run.rounds, undefined, 1)],
    [REVIEW_FILES.diff, run.diff],
    [REVIEW_FILES.trajectory, JSON.stringify(run.trajectory)],
  ] as const
  const record: KeptReview = {
    ...signature('review'),
    by: 'agent',
    session,
    about: root.id,
    clock: (reviews.at(-1)?.review.clock ?? 0) + 1,
    ending: run.ending,
    mode: options.mode,
    base: workspace.base,
    head: workspace.head,
    backends: run.backends,
    tests: run.rounds.findLast(({ tests }) => tests)?.tests?.status,
    evaluation: run.evaluation,
    size: contents.reduce((sum, [, text]) => sum + Buffer.byteLength(text), 0),
    text: [run.title, ...new Set(titles)].join('\n'),
  }
  return whileWriting(async () => {
    const files: Tree = new Map()
    for (const [name, text] of contents) files.set(name, await writeBytes(Buffer.from(text)))
    await appendRecord(place.projectId, record, `review: ${session} ${run.ending}`, files, SESSIONS)
  })
}

/** Gives the label that now counts: the person's own is never replaced. */
export function archiveRun(review: Review, run: Archived): Promise<Verdict | undefined> {
  ensureStore()
  return withPartsLock(async () => {
    if (omittedIds(await openAllSessions()).has(review.session)) return undefined
    if (!(await storedOf(review))) await commitRoot(review, run.started)
    const stored = await storedOf(review)
    if (!stored) return undefined
    await commitReview(review, run, stored)
    const [verdict, { label }] = [verdictOf(run.evaluation, review), stored]
    if (!verdict || label?.by === 'human' || label?.text === verdict.text) return label
    return appendLabel(stored, { ...verdict, by: 'agent' })
  })
}
