// What a purged record leaves outside the repository: copies, conversions, inbox entries and lines in the log.
import { rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { logPath } from '../config/log.ts'
import { cachePath, statePath } from '../config/paths.ts'
import { listFolder, removeFile } from '../config/private-files.ts'
import { isReviewSession, runOfSession } from '../sessions/kept/reviews.ts'
import { FEED_PLAN } from '../feed/filing.ts'
import { filesOfItem, itemsBeside } from '../feed/item-files.ts'
import { PICTURE_FOLDER } from '../feed/pictures.ts'
import { readSelection, select } from '../feed/selection.ts'
import { forgetPosts } from '../handoff/forget.ts'
import { SNAPSHOT_FOLDER } from '../sessions/capture/folders.ts'
import { SESSIONS_PLAN } from '../sessions/filing.ts'
import { idsOfProject } from '../store/aliases.ts'
import { readFolder, type Folder } from '../store/difference.ts'
import { indexHome } from '../store/index/open-index.ts'

/** Each name in these starts with the id of a file or a note, or with a file's hash. */
const COPY_FOLDERS = ['files', 'derived', 'converting', PICTURE_FOLDER, SNAPSHOT_FOLDER]

/** Past this many records, it is quicker to make every copy again than to find theirs. */
const MAX_READ_RECORDS = 2000

const erase = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 })

/** Undefined for "any". Call it while the records can still be read. */
export async function namesOfCopies(folders: readonly Folder[]): Promise<Set<string> | undefined> {
  if (folders.length > MAX_READ_RECORDS) return undefined
  const names = new Set<string>()
  for (const { folder, decoded } of await Promise.all(folders.map(readFolder))) {
    names.add(folder)
    const session = decoded.status === 'read' && 'session' in decoded.record && decoded.record.session
    if (session && isReviewSession(session)) names.add(runOfSession(session))
    if (decoded.status === 'read' && decoded.record.kind === 'edit')
      for (const side of [decoded.record.before, decoded.record.after])
        if (side?.sha256) names.add(side.sha256)
    for (const item of decoded.status === 'read' ? itemsBeside(decoded.record) : [])
      for (const name of [item.id, ...filesOfItem(item).map(({ sha256 }) => sha256)]) names.add(name)
  }
  return names
}

export function eraseCopies(names: ReadonlySet<string> | undefined): void {
  for (const folder of COPY_FOLDERS) {
    for (const name of listFolder(cachePath(folder)))
      if (names?.has(/^\w*/.exec(name)?.[0] ?? '') ?? true) erase(cachePath(folder, name))
  }
  // An error's words may hold a title or a file's name.
  for (const path of [logPath(), `${logPath()}.old`]) removeFile(path)
}

/** Indexes that are no longer kept up: an earlier release's, and those under the project's other ids. */
export function eraseStaleIndexes(project: string): void {
  const plans = [FEED_PLAN, SESSIONS_PLAN]
  const current = plans.map((plan) => dirname(indexHome(project, plan)))
  for (const name of listFolder(cachePath()))
    if (name.startsWith('index-') && !current.includes(cachePath(name))) erase(cachePath(name))
  for (const id of idsOfProject(project).slice(1)) for (const plan of plans) erase(indexHome(id, plan))
}

export function erasePointers(project: string, posts: ReadonlySet<string>): void {
  if (posts.has(readSelection(project)?.post ?? '')) select(project, undefined)
  for (const post of listFolder(statePath('adopted')))
    if (posts.has(post)) removeFile(statePath('adopted', post))
  forgetPosts(posts)
}
