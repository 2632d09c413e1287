// This project's newest ids and names, for completion. None of it reads more as the history grows.
import { childProcesses } from '../config/processes.ts'
import { ALL_POSTS, DEVLOG_ENTRIES, FEED_PLAN } from '../feed/filing.ts'
import { nameOfProject } from '../feed/find.ts'
import { notesOf } from '../feed/notes.ts'
import { newestThreads, take } from '../feed/queries.ts'
import { headline, type Thread } from '../feed/thread.ts'
import { placeOf } from '../project/place.ts'
import { newestEdits } from '../sessions/edits/edits.ts'
import { SESSIONS_PLAN } from '../sessions/filing.ts'
import { newestSessions } from '../sessions/kept/sessions.ts'
import { mainIdOf } from '../store/aliases.ts'
import { openIndexIfBuilt } from '../store/index/open-index.ts'
import type { IndexPlan, ProjectIndex } from '../store/index/project-index.ts'
import { tipsByProject } from '../store/refs.ts'
import type { Candidate } from './complete-values.ts'

const RECENT = 20
/** Many posts share a lane or an issue. */
const RECENT_FOR_NAMES = 100

/** A rebuild would freeze the shell, so Tab offers nothing until another command has made the index. */
function openHere(plan: IndexPlan): Promise<ProjectIndex> {
  return openIndexIfBuilt(mainIdOf(placeOf(process.cwd()).projectId), plan)
}

async function recent(list = ALL_POSTS, count = RECENT): Promise<Thread[]> {
  return newestThreads([await openHere(FEED_PLAN)], list, count)
}

const titled = ({ post }: Thread): Candidate => [post.id, headline(post)]

export async function posts(): Promise<Candidate[]> {
  return (await recent()).map(titled)
}

export async function entries(): Promise<Candidate[]> {
  return (await recent(DEVLOG_ENTRIES)).map(titled)
}

export async function items(): Promise<Candidate[]> {
  return (await recent()).flatMap(({ post }) => post.items.map(({ id, name }): Candidate => [id, name]))
}

export async function openNotes(): Promise<Candidate[]> {
  return (await recent())
    .flatMap((thread) => [...notesOf(thread).values()])
    .flatMap(({ state, record }): Candidate[] => (state === 'open' ? [[record.id, record.text]] : []))
}

export async function named(field: 'lane' | 'issue'): Promise<Candidate[]> {
  return (await recent(ALL_POSTS, RECENT_FOR_NAMES)).map(({ post }) => [post[field] ?? ''])
}

export async function projects(): Promise<Candidate[]> {
  const indexes = await Promise.all(
    Array.from(tipsByProject().keys(), (id) => openIndexIfBuilt(id, FEED_PLAN)),
  )
  return indexes.map((index) => [nameOfProject(index), index.project])
}

export async function sessions(): Promise<Candidate[]> {
  const kept = take(newestSessions([await openHere(SESSIONS_PLAN)]), RECENT)
  return [
    ...kept.map(({ root, firstPrompt }): Candidate => [root.session, firstPrompt]),
    ...(await recent()).map(({ post }): Candidate => [post.session ?? '', headline(post)]),
  ]
}

export async function edits(): Promise<Candidate[]> {
  return take(newestEdits([await openHere(SESSIONS_PLAN)]), RECENT).map(({ id, path }) => [id, path])
}

export function branches(...places: string[]): Candidate[] {
  const listing = ['for-each-ref', '--sort=-committerdate', '--format=%(refname:short)', ...places]
  const { stdout } = childProcesses().spawnSync('git', listing, { encoding: 'utf8' })
  return (stdout ?? '').split('\n').map((name) => [name])
}
