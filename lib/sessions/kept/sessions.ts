// Listing, finding and labelling kept sessions.
import { compareIds } from '../../../schemas/ids.ts'
import { searchable, searchWords } from '../../../schemas/search.ts'
import type { KeptReview, KeptSession, Label, TranscriptPart } from '../../../schemas/session-records.ts'
import { oneLine } from '../../config/plain-text.ts'
import { appendRecord, signature } from '../../store/append.ts'
import { newestFirst, type ProjectIndex } from '../../store/index/project-index.ts'
import { SESSIONS } from '../../store/refs.ts'
import { hidesUntrustedPosts, trustedAuthors } from '../../store/trust.ts'
import { redactText } from '../redact/text.ts'
import { ACTIVITY, ALL_SESSIONS, MAIN_FILE, rootsOf } from './filing.ts'

export interface StoredPart {
  part: TranscriptPart
  /** Its folder, which holds its lines. */
  tree: string
}

export interface StoredReview {
  review: KeptReview
  /** Its folder, which holds its files. */
  tree: string
}

export interface StoredSession {
  projectId: string
  /** Has the client's id for it, the project, the client and the start. */
  root: KeptSession
  /** Where it last worked. */
  lane: string
  issue?: string
  /** The time of its last kept line. */
  updated: string
  firstPrompt?: string
  label?: Label
  /** By file, and in order within each. */
  parts: StoredPart[]
  /** A run of `dailies review` has these in place of parts. The last one counts. */
  reviews: StoredReview[]
}

function inFileOrder({ part: a }: StoredPart, { part: b }: StoredPart): number {
  return a.file.localeCompare(b.file) || a.edition - b.edition || a.start - b.start || compareIds(a.id, b.id)
}

/** By the client's whole id for it. */
export function readSession(
  index: ProjectIndex,
  session: string,
  { onlyTrusted = hidesUntrustedPosts() } = {},
): StoredSession | undefined {
  const trusted = onlyTrusted ? trustedAuthors() : undefined
  const stored = index
    .threads([...index.filedUnder(rootsOf(session)).keys()].toSorted())
    .flat()
    .filter(({ record, fetched }) => !fetched || (trusted?.has(record.author) ?? true))
  const records = stored
    .map(({ record }) => record)
    .toSorted((a, b) => a.clock - b.clock || compareIds(a.id, b.id))
  const root = records.find((record) => record.kind === 'session')
  if (!root) return undefined
  const parts = stored
    .flatMap(({ record, tree }) => (record.kind === 'transcript' ? [{ part: record, tree }] : []))
    .toSorted(inFileOrder)
  const main = parts.map(({ part }) => part).filter(({ file }) => file === MAIN_FILE)
  const reviews = stored
    .flatMap(({ record, tree }) => (record.kind === 'review' ? [{ review: record, tree }] : []))
    .toSorted((a, b) => a.review.clock - b.review.clock)
  const review = reviews.at(-1)?.review
  const { lane = root.lane, issue } = main.findLast((part) => part.lane) ?? root
  return {
    projectId: index.project,
    root,
    lane,
    issue,
    updated: parts.reduce(
      (latest, { part }) => (part.time > latest ? part.time : latest),
      review?.time ?? root.time,
    ),
    firstPrompt: (review ?? main.find(({ text }) => text))?.text.split('\n', 1)[0],
    label: records.findLast((record) => record.kind === 'label'),
    parts,
    reviews,
  }
}

/** By their last kept line, read as they are taken. */
export function* newestSessions(indexes: readonly ProjectIndex[]): Generator<StoredSession> {
  const seen = new Set<string>()
  for (const { index, value: session } of newestFirst<string>(indexes, ACTIVITY)) {
    const key = `${index.project} ${session}`
    const stored = seen.has(key) ? undefined : readSession(index, session)
    seen.add(key)
    if (stored) yield stored
  }
}

/** Those with every word in their prompts, their label, their id or the name of where they worked. */
export function* searchSessions(indexes: readonly ProjectIndex[], query: string): Generator<StoredSession> {
  const words = searchWords(query)
  for (const stored of newestSessions(indexes)) {
    const { root, label, parts, reviews } = stored
    const said = parts.flatMap(({ part }) => [part.text, part.lane, part.issue])
    said.push(reviews.at(-1)?.review.text)
    const text = searchable(
      [root.session, root.project, root.lane, root.issue, label?.text, ...said].join(' '),
    )
    if (words.every((word) => text.includes(word))) yield stored
  }
}

/** Those whose id starts so, or whose root has that id. A whole id matches only itself. */
export function sessionsMatching(indexes: readonly ProjectIndex[], abbreviation: string): StoredSession[] {
  const exact = indexes.flatMap((index) => readSession(index, abbreviation) ?? [])
  if (exact.length > 0 || !abbreviation) return exact
  return indexes.flatMap((index) => {
    const ids = Array.from(newestFirst<string>([index], ALL_SESSIONS))
      .filter(({ id, value }) => value.startsWith(abbreviation) || id === abbreviation)
      .map(({ value }) => value)
    return [...new Set(ids)].flatMap((session) => readSession(index, session) ?? [])
  })
}

export async function appendLabel(
  { projectId, root, label: last }: StoredSession,
  { outcome, text, by }: Pick<Label, 'outcome' | 'text' | 'by'>,
): Promise<Label> {
  const label: Label = {
    ...signature('label'),
    by,
    session: root.session,
    about: root.id,
    clock: (last?.clock ?? 0) + 1,
    outcome,
    text: redactText(text),
  }
  await appendRecord(projectId, label, `label: ${oneLine(root.session, 40)} ${outcome}`, undefined, SESSIONS)
  return label
}
