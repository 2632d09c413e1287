// What a purge must first write about sessions. Each step can be repeated, so a kill loses none of them.
import { idsOfKind, timeOf } from '../../schemas/ids.ts'
import type { TranscriptPart } from '../../schemas/session-records.ts'
import { postOfEdit } from '../../schemas/site-edits.ts'
import { openFeed } from '../feed/queries.ts'
import { openSessions } from '../sessions/filing.ts'
import { subjectOfPart } from '../sessions/kept/filing.ts'
import { omittedIds, withPartsLock, writeOmissions } from '../sessions/kept/omissions.ts'
import { appendRecord, signature } from '../store/append.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { SESSIONS } from '../store/refs.ts'
import { writerId } from '../store/repository.ts'
import { findQuoting } from './quoting.ts'
import { writeTombstones } from './tombstones.ts'

const placeInFile = ({ file, edition, start }: TranscriptPart): string => `${edition} ${start} ${file}`

function rootsOfParts(index: ProjectIndex, ids: ReadonlySet<string>): Set<string> {
  return new Set(idsOfKind(ids, 'transcript').flatMap((id) => index.idsEndingWith(id).get(id) ?? []))
}

/** The sessions that lose any of these records. Call it while the index still has them. */
export async function sessionsLosing(project: string, ids: ReadonlySet<string>): Promise<string[]> {
  const index = await openSessions(project)
  const roots = new Set([...idsOfKind(ids, 'session'), ...rootsOfParts(index, ids)])
  return index.threads([...roots]).flatMap((thread) => thread[0]?.record.session ?? [])
}

/** A part without lines takes the place of each that goes, so that the next keep starts after it. */
async function writeStandIns(index: ProjectIndex, going: ReadonlySet<string>): Promise<void> {
  const roots = rootsOfParts(index, going)
  for (const thread of index.threads([...roots].filter((root) => !going.has(root)))) {
    const parts = thread.flatMap(({ record, fetched }) =>
      record.kind === 'transcript' && !fetched ? [record] : [],
    )
    const filled = new Set(parts.filter(({ id }) => !going.has(id)).map(placeInFile))
    for (const { entry, size: _size, ...part } of parts) {
      if (!entry || !going.has(part.id) || filled.has(placeInFile(part))) continue
      const standIn: TranscriptPart = { ...part, ...signature('transcript', timeOf(part.id)), text: '' }
      await appendRecord(index.project, standIn, subjectOfPart(standIn), undefined, SESSIONS)
    }
  }
}

/** The posts that hold the notes on edits that are going, and are not going themselves. */
async function notesLeftBehind(project: string, going: ReadonlySet<string>): Promise<string[]> {
  const posts = idsOfKind(going, 'edit')
    .map(postOfEdit)
    .filter((id) => !going.has(id))
  const threads = posts.length > 0 ? (await openFeed(project)).threads(posts) : []
  return posts.filter((_, position) => threads[position]?.length)
}

/** `going` is what the purge is about to take whole. True when more was tombstoned, and it must look again. */
export function prepareSessions(project: string, going: ReadonlySet<string>): Promise<boolean> {
  return withPartsLock(async () => {
    const index = await openSessions(project)
    // Each machine searches its own transcripts, whatever another has done.
    const done = omittedIds([index], writerId())
    const posts = idsOfKind(going, 'post').filter((id) => !done.has(id))
    const sessions = index
      .threads(idsOfKind(going, 'session'))
      .flatMap((thread) => thread[0]?.record.session ?? [])
      .filter((session) => !done.has(session))
    const quoting = posts.length > 0 ? await findQuoting(await openFeed(project), posts, going) : undefined
    const notes = await notesLeftBehind(project, going)
    if (notes.length > 0) await writeTombstones(project, { records: notes })
    let foundMore = notes.length > 0
    for (const [holder, found] of quoting?.records ?? []) {
      const records = found.filter((id) => !going.has(id))
      if (records.length === 0) continue
      await writeTombstones(holder, { records })
      foundMore = true
    }
    // Last, since it says that the search is done.
    await writeOmissions(project, [...(quoting?.lineIds ?? []), ...sessions, ...posts])
    await writeStandIns(index, going)
    return foundMore
  })
}
