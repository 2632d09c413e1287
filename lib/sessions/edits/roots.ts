// Where on this machine an edit's file lies. No record holds that, since it may be sent elsewhere.
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { nameFor } from '../../config/digest.ts'
import { statePath } from '../../config/paths.ts'
import { listFolder, readText, removeFile, replaceFile } from '../../config/private-files.ts'
import type { Place } from '../../project/place.ts'
import { idsOfProject } from '../../store/aliases.ts'
import type { EditRow } from './filing.ts'

type Located = Pick<EditRow, 'session' | 'lane' | 'path'> & { projectId: string }

const FOLDER = 'edit-roots'

const notePath = (session: string | undefined, projectId: string, lane: string): string =>
  statePath(FOLDER, nameFor(`${session}\n${projectId}\n${lane}`))

export function noteRoot(session: string | undefined, { projectId, lane, root }: Place): void {
  if (readText(notePath(session, projectId, lane)) !== root)
    replaceFile(notePath(session, projectId, lane), root)
}

/** Every worktree in which this machine has recorded an edit. */
export function editedRoots(): string[] {
  return [
    ...new Set(listFolder(statePath(FOLDER)).flatMap((name) => readText(statePath(FOLDER, name)) || [])),
  ]
}

export function forgetRoots(roots: ReadonlySet<string>): void {
  for (const name of listFolder(statePath(FOLDER)))
    if (roots.has(readText(statePath(FOLDER, name)) ?? '')) removeFile(statePath(FOLDER, name))
}

/** The worktree in which it was made. Undefined for an edit from another machine. */
export function rootOfEdit({ session, projectId, lane }: Omit<Located, 'path'>): string | undefined {
  return idsOfProject(projectId)
    .map((id) => readText(notePath(session, id, lane)))
    .find(Boolean)
}

/** The file's absolute path. Undefined for an edit from another machine. */
export function fileOfEdit(edit: Located): string | undefined {
  const root = rootOfEdit(edit)
  return root && (edit.path.startsWith('~/') ? join(homedir(), edit.path.slice(2)) : resolve(root, edit.path))
}
