// Where things that were worked out from kept sessions are cached. They quote the transcripts, so a purge erases them.
import { readdirSync, rmSync } from 'node:fs'
import { nameFor } from '../../config/digest.ts'
import { cachePath, statePath } from '../../config/paths.ts'
import { listFolder, readJson, replaceFile, uniqueName } from '../../config/private-files.ts'
import { WHILE_ALIVE, withProcessLock } from '../../config/process-lock.ts'

const RECENT_CHANGES = 200

/** Below it: a folder for each version of the rules, one in that for each project, and there the files. */
export const findingsPath = (...parts: string[]): string => cachePath('findings', ...parts)
/** In a project's folder, this file says how far the work has got. Each other name starts with a session's `nameFor`. */
export const STAMP = 'stamp'

/** Lets the watcher follow the cache without listing it. */
export interface News {
  /** Differs after each purge. */
  era: string
  changes: number
  /** The last of those changes. */
  recent: [projectId: string, name: string][]
}

export const newsFolder = (): string => statePath('findings')
const newsPath = (): string => `${newsFolder()}/news`
const withLock = <T>(job: () => T): Promise<T> =>
  withProcessLock(statePath('keeping', 'findings'), WHILE_ALIVE, async () => job())

export function readNews(): News {
  return readJson<News>(newsPath()) ?? { era: '', changes: 0, recent: [] }
}

/** `era` is from before the store was read. False, with nothing written, if a purge has come between. */
export function writeFindings(era: string, write: () => News['recent'] | void): Promise<boolean> {
  return withLock(() => {
    const news = readNews()
    if (news.era !== era) return false
    const changed = write() ?? []
    const recent = [...news.recent, ...changed].slice(-RECENT_CHANGES)
    if (changed.length > 0)
      replaceFile(newsPath(), JSON.stringify({ era, changes: news.changes + changed.length, recent }))
    return true
  })
}

/** Call it once the refs have moved. Undefined means every session. */
export function eraseFindings(sessions: readonly string[] | undefined): Promise<void> {
  const names = new Set([STAMP, 'tmp', ...(sessions ?? []).map(nameFor)])
  return withLock(() => {
    const folders = listFolder(findingsPath()).flatMap((version) =>
      listFolder(findingsPath(version)).map((project) => findingsPath(version, project)),
    )
    for (const folder of folders) {
      for (const file of readdirSync(folder))
        if (!sessions || names.has(file.split(/[._]/, 1)[0] ?? ''))
          rmSync(`${folder}/${file}`, { force: true })
    }
    replaceFile(newsPath(), JSON.stringify({ era: uniqueName(), changes: 0, recent: [] } satisfies News))
  })
}
