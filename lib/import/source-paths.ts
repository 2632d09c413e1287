// The source names files by their absolute paths, often on another machine. None of those is stored.
import { isAbsolute } from 'node:path'
import type { EventOf } from '../../schemas/agent-dailies.ts'

/** With a Windows drive as its first folder. Undefined for a path that is not absolute. */
export function absolutePath(path: string | null | undefined): string | undefined {
  if (path && /^[a-z]:[\\/]/i.test(path)) return `/${path.replaceAll('\\', '/')}`
  return path && isAbsolute(path) && !path.includes('\0') ? path : undefined
}

/** The top of a worktree that is not here to be asked: it bears the name of the project, or of the lane if it is linked. */
export function likelyRoot({ cwd, project, lane, branch }: EventOf<'post'>): string | undefined {
  const folders = absolutePath(cwd)?.split('/').filter(Boolean) ?? []
  const [asProject, asLane] = [folders.lastIndexOf(project), folders.lastIndexOf(lane)]
  // In a main checkout the lane is the branch, and a folder such as src/main only happens to match it.
  const isLinked =
    asLane >= 0 && (lane !== branch || asProject < 0 || /worktree/i.test(folders[asLane - 1] ?? ''))
  const depth = (isLinked ? asLane : asProject) + 1 || folders.length
  return depth > 0 ? `/${folders.slice(0, depth).join('/')}` : undefined
}
