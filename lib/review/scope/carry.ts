// Moving files between trees. Links are copied as links, and nothing is read or written through one.
import { constants, copyFileSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { git, gitList, ignoredAmong } from './git.ts'
import { canRead, entryAt, foldersAbove } from './tree.ts'

function copyEntry(source: string, target: string): void {
  const entry = entryAt(source)
  if (entry?.isSymbolicLink()) symlinkSync(readlinkSync(source), target)
  else if (entry?.isFile() && canRead(source)) copyFileSync(source, target, constants.COPYFILE_FICLONE)
}

/** The highest folder on the way to the path that is not really one. */
function obstacleTo(top: string, path: string): string | undefined {
  return foldersAbove(path).findLast((folder) => folder !== '.' && !entryAt(join(top, folder))?.isDirectory())
}

/** Whatever differs from HEAD and is not ignored. */
export function uncommittedPaths(folder: string): string[] {
  const status = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=all',
  ]
  return gitList(folder, status).flatMap((line) => (line.endsWith('/') ? [] : line.slice('XY '.length)))
}

/** Makes those paths in `to` as they are in `from`, where they may be missing. */
export function mirror(from: string, to: string, paths: readonly string[]): void {
  for (const path of paths)
    if (!obstacleTo(to, path)) rmSync(join(to, path), { recursive: true, force: true })
  for (const path of new Set(paths)) {
    const entry = obstacleTo(from, path) ? undefined : entryAt(join(from, path))
    if (!entry || entry.isDirectory()) continue
    const obstacle = obstacleTo(to, path)
    if (obstacle) rmSync(join(to, obstacle), { force: true })
    mkdirSync(dirname(join(to, path)), { recursive: true })
    copyEntry(join(from, path), join(to, path))
  }
}

/** A file that was added in spite of `.gitignore` stays a part of the work. */
export function mirrorIntoWorktree(from: string, worktree: string, paths: readonly string[]): void {
  mirror(from, worktree, paths)
  const present = paths.filter(
    (path) => !obstacleTo(worktree, path) && entryAt(join(worktree, path))?.isFile(),
  )
  const forced = ignoredAmong(worktree, present)
  if (forced.length > 0)
    git(worktree, ['--literal-pathspecs', 'add', '--force', '--intent-to-add', '--', ...forced])
}

/** Adds a file or a folder, but replaces nothing. Gives the topmost paths that are new. */
export function supply(from: string, to: string, path: string): string[] {
  const [source, target] = [join(from, path), join(to, path)]
  const obstacle = obstacleTo(to, path)
  if (obstacle && entryAt(join(to, obstacle))) return []
  if (obstacle) mkdirSync(dirname(target), { recursive: true })
  return addMissing(source, target).map((added) => path + added.slice(target.length))
}

function addMissing(source: string, target: string): string[] {
  const existing = entryAt(target)
  if (!entryAt(source)?.isDirectory()) {
    if (!existing) copyEntry(source, target)
    return existing ? [] : [target]
  }
  if (existing && !existing.isDirectory()) return []
  if (!existing) mkdirSync(target)
  const names = readdirSync(source).filter((name) => name !== '.git')
  const added = names.flatMap((name) => addMissing(join(source, name), join(target, name)))
  return existing ? added : [target]
}
