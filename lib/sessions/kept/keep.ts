// Copies what a session's files have gained into the store. The store alone says how far that has got,
// and a part and its place in the file are one commit, so a kill leaves neither a gap nor a repeat.
import { join, relative } from 'node:path'
import type { KeptSession, TranscriptPart } from '../../../schemas/session-records.ts'
import { oneLine } from '../../config/plain-text.ts'
import { issueKeyOf } from '../../project/issue-key.ts'
import { pausesOf, type Pause, type Place } from '../../project/place.ts'
import { appendRecord, signature } from '../../store/append.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'
import type { Tree } from '../../store/read-object.ts'
import { SESSIONS } from '../../store/refs.ts'
import { ensureStore } from '../../store/repository.ts'
import { trustedAuthors } from '../../store/trust.ts'
import { writeBytes } from '../../store/write-file.ts'
import { whileWriting } from '../../store/writers.ts'
import { openAllSessions } from '../filing.ts'
import { envValuesIn } from '../redact/env-values.ts'
import { filesUnder } from '../sources/files.ts'
import { ClientFile, type Header } from './client-file.ts'
import { MAIN_FILE, rangesOf, rootsOf, subjectOfPart, type Range } from './filing.ts'
import { keepsTranscripts } from './keeping.ts'
import { newParts, type NewPart } from './new-parts.ts'
import { lineIdsIn, omittedIds, postIdsIn, withPartsLock, withSessionLock } from './omissions.ts'

const LINES_ENTRY = 'lines.jsonl'

export interface Transcript {
  session: string
  place: Place
  /** The session's own file. Those of Claude Code's subagents are found from it. */
  transcriptPath: string
}

export interface Kept {
  parts: number
  lines: number
}

/** The project that a session is kept in, for good. */
interface Home {
  projectId: string
  project: string
  /** Absent until its first part is ready. */
  root?: string
  ranges: Range[]
}

/** In any project: the agent may have changed folder, or the project's id may have gone with the state folder. */
export function homeOf(session: string, indexes: readonly ProjectIndex[]): Home | undefined {
  const trusted = trustedAuthors()
  for (const index of indexes) {
    const roots = [...index.filedUnder<Pick<KeptSession, 'author' | 'project'>>(rootsOf(session))]
    const [root, about] = roots.find(([, { author }]) => trusted.has(author)) ?? []
    if (!about) continue
    const ranges = [...index.filedUnder<Range>(rangesOf(session)).values()]
    return {
      projectId: index.project,
      project: about.project,
      root,
      ranges: ranges.filter(({ author }) => trusted.has(author)),
    }
  }
  return undefined
}

function subagentFilesOf(transcriptPath: string): [file: string, path: string][] {
  const folder = transcriptPath.replace(/\.jsonl$/, '')
  return filesUnder(join(folder, 'subagents'), 2)
    .filter((path) => /\.(?:jsonl|meta\.json)$/.test(path))
    .map((path) => [relative(folder, path), path])
}

class Keeper {
  readonly kept: Kept = { parts: 0, lines: 0 }
  private readonly session: string
  private readonly place: Place
  private readonly header: Header
  private readonly home: Home
  private readonly values: string[]
  private readonly pauses: readonly Pause[]

  constructor({ session, place }: Transcript, header: Header, home: Home, pauses: readonly Pause[]) {
    this.session = session
    this.place = place
    this.header = header
    this.home = home
    this.pauses = pauses
    this.values = envValuesIn(place.root)
  }

  async keep(source: ClientFile, file: string): Promise<void> {
    for (const part of newParts(source, file, this.home.ranges, this.values, this.pauses))
      if (!(await withPartsLock(() => this.commit(part, source)))) return
  }

  private get whereabouts(): { lane: string; issue?: string } {
    const { lane, branch } = this.place
    return { lane, issue: branch && issueKeyOf(branch) }
  }

  private async commitRoot(time: number): Promise<string> {
    const { session, place, header, home } = this
    const root: KeptSession = {
      ...signature('session', Math.min(header.startedAt ?? time, time)),
      by: 'agent',
      session,
      clock: 0,
      client: header.client,
      project: place.project,
      branch: place.branch,
      ...this.whereabouts,
      text: '',
    }
    await appendRecord(home.projectId, root, `session: ${oneLine(session, 60)}`, undefined, SESSIONS)
    return root.id
  }

  /** False when the session has just been removed. */
  private async commit(part: NewPart, source: ClientFile): Promise<boolean> {
    const { session, home, kept } = this
    const { file, edition, start, end, lines, prompts, secretCalls, time = source.modifiedAt } = part
    const omitted = omittedIds(await openAllSessions())
    if (omitted.has(session)) return false
    const text = `${lines.join('\n')}\n`
    const quotesRemoved =
      omitted.size > 0 && [...postIdsIn(text), ...lineIdsIn(text)].some((id) => omitted.has(id))
    const content = quotesRemoved || part.isPaused ? undefined : Buffer.from(text)
    ensureStore()
    const record: TranscriptPart = {
      ...signature('transcript', time),
      by: 'agent',
      session,
      about: (home.root ??= await this.commitRoot(time)),
      clock: 0,
      file,
      edition,
      start,
      end,
      lines: lines.length,
      mark: source.markAt(end),
      ...(content && { entry: LINES_ENTRY, size: content.length }),
      ...(secretCalls.length > 0 && { secretCalls }),
      ...(file === MAIN_FILE && this.place.projectId === home.projectId && this.whereabouts),
      text: content ? prompts.join('\n') : '',
    }
    await whileWriting(async () => {
      const files: Tree = new Map(content ? [[LINES_ENTRY, await writeBytes(content)]] : [])
      await appendRecord(home.projectId, record, subjectOfPart(record), files, SESSIONS)
    })
    kept.parts++
    kept.lines += lines.length
    return true
  }
}

async function keepFiles(transcript: Transcript, main: ClientFile): Promise<Kept | undefined> {
  const { session, place, transcriptPath } = transcript
  const indexes = await openAllSessions()
  const home = homeOf(session, indexes) ?? { projectId: place.projectId, project: place.project, ranges: [] }
  const { projectId, project } = home
  if (omittedIds(indexes).has(session) || !keepsTranscripts({ ...place, projectId, project }))
    return undefined
  const header = main.header()
  const { startedAt = 0 } = header
  const pauses = [...new Set([projectId, place.projectId])].flatMap(pausesOf)
  if (pauses.some(([from, to]) => startedAt >= from && main.modifiedAt <= to)) return undefined
  const keeper = new Keeper(transcript, header, home, pauses)
  await keeper.keep(main, header.file)
  for (const [file, path] of subagentFilesOf(transcriptPath))
    await ClientFile.using(path, (source) => keeper.keep(source, file))
  return keeper.kept
}

/** Stores the whole lines that the session's files have gained, unless keeping is off. */
export async function keepTranscript(transcript: Transcript): Promise<Kept> {
  const { session, place, transcriptPath } = transcript
  const keep = (main: ClientFile): Promise<Kept | undefined> =>
    withSessionLock(session, () => keepFiles(transcript, main))
  const kept = keepsTranscripts(place) ? await ClientFile.using(transcriptPath, keep) : undefined
  return kept ?? { parts: 0, lines: 0 }
}
