import { statePath } from '../config/paths.ts'
import { readJson, removeFile, replaceFile } from '../config/private-files.ts'

/** What the person last clicked in one project. */
export interface Selection {
  post: string
  item?: string
  at: string
}

export function readSelection(projectId: string): Selection | undefined {
  return readJson(statePath('selection', projectId))
}

export function select(projectId: string, post: string | undefined, item?: string): void {
  const path = statePath('selection', projectId)
  if (post)
    replaceFile(path, JSON.stringify({ post, item, at: new Date().toISOString() } satisfies Selection))
  else removeFile(path)
}
