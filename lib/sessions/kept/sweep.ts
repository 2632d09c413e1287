// Catches up from the clients' own folders. It reads every transcript's start, so no hook may call it.
import { existsSync } from 'node:fs'
import { basename, isAbsolute, join } from 'node:path'
import { claudeHome, codexHome } from '../../config/client-homes.ts'
import { codeOf, messageOf } from '../../config/errors.ts'
import { findCheckout } from '../../project/checkout.ts'
import { placeOf, type Place } from '../../project/place.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'
import { openAllSessions } from '../filing.ts'
import { filesUnder } from '../sources/files.ts'
import { ClientFile, type Header } from './client-file.ts'
import { homeOf, keepTranscript, type Kept } from './keep.ts'
import { keepsTranscripts } from './keeping.ts'

export interface Swept extends Kept {
  /** How many gained something. */
  sessions: number
  upToDate: number
  /** Those of projects for which keeping is off. */
  off: number
  /** Their folder is gone, or none is recorded. */
  unplaced: number
  unreadable: { path: string; reason: string }[]
}

interface Found extends Header {
  session: string
  path: string
  modifiedAt: number
}

/** A folder's name is never looked at: `app-secret` begins like `app`, and `a/b` is spelled like `a-b`. */
function clientsTranscripts(): string[] {
  return [
    ...filesUnder(join(claudeHome(), 'projects'), 1),
    ...['sessions', 'archived_sessions'].flatMap((name) => filesUnder(join(codexHome(), name), 3)),
  ].filter((path) => path.endsWith('.jsonl'))
}

/** What lies above a deleted folder may be another project, except where the client itself makes worktrees. */
function placeOfRecorded({ cwd, branch }: Header): Place | undefined {
  if (!cwd || !isAbsolute(cwd)) return undefined
  const [, main, worktree] = existsSync(cwd) ? [] : (/^(.+)\/\.claude\/worktrees\/([^/]+)/.exec(cwd) ?? [])
  const folder = main ?? cwd
  const checkout = existsSync(folder) ? findCheckout(folder) : undefined
  if (!checkout || !existsSync(checkout.mainRoot)) return undefined
  const place = placeOf(folder)
  // The checkout has moved on since.
  const isOnBranch = checkout.commonDir && checkout.root === checkout.mainRoot && branch !== 'HEAD'
  return {
    ...place,
    lane: worktree ?? ((isOnBranch && branch) || place.lane),
    branch: branch || place.branch,
  }
}

/** A session that hooks began to keep has its project, whatever became of its folder. */
function placeOfKept(
  { session, cwd = '', branch }: Found,
  indexes: readonly ProjectIndex[],
): Place | undefined {
  const home = homeOf(session, indexes)
  return home && { projectId: home.projectId, project: home.project, root: cwd, lane: basename(cwd), branch }
}

/** `projectId` undefined means every project. */
export async function sweepTranscripts(
  projectId: string | undefined,
  onProgress: (done: number, total: number) => void,
): Promise<Swept> {
  const swept: Swept = { sessions: 0, parts: 0, lines: 0, upToDate: 0, off: 0, unplaced: 0, unreadable: [] }
  const found = new Map<string, Found>()
  for (const path of clientsTranscripts()) {
    try {
      await ClientFile.using(path, (file) => {
        const { session, ...header } = file.header()
        if (!session) {
          if (projectId === undefined) swept.unplaced++
          return
        }
        // Of two copies, each would count as a replacement of the other.
        const key = `${session} ${header.file}`
        if (file.modifiedAt >= (found.get(key)?.modifiedAt ?? 0))
          found.set(key, { ...header, session, path, modifiedAt: file.modifiedAt })
      })
    } catch (error) {
      if (!codeOf(error)) throw error
      swept.unreadable.push({ path, reason: messageOf(error) })
    }
  }

  const indexes = await openAllSessions()
  const [gained, seen] = [new Set<string>(), new Set<string>()]
  // A session's own file comes before its subagents', so that it decides the project.
  const inOrder = [...found.values()].toSorted(
    (a, b) => a.file.localeCompare(b.file) || a.modifiedAt - b.modifiedAt,
  )
  for (const [done, transcript] of inOrder.entries()) {
    onProgress(done, inOrder.length)
    const { session, path } = transcript
    const place = placeOfRecorded(transcript) ?? placeOfKept(transcript, indexes)
    if (projectId !== undefined && place?.projectId !== projectId) continue
    if (!place || !keepsTranscripts(place)) {
      swept[place ? 'off' : 'unplaced']++
      continue
    }
    const { parts, lines } = await keepTranscript({ session, place, transcriptPath: path })
    seen.add(session)
    if (parts > 0) gained.add(session)
    swept.parts += parts
    swept.lines += lines
  }
  return { ...swept, sessions: gained.size, upToDate: seen.size - gained.size }
}
