// What a temporary worktree held when it closed, kept in the run's folder for a resume.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { listFolder, makeFolder, readJson, replaceFile, uniqueName } from '../../config/private-files.ts'
import type { Workspace } from '../review.ts'
import { mirror, mirrorIntoWorktree, uncommittedPaths } from './carry.ts'
import { git, gitBytes } from './git.ts'
import { isUnder } from './tree.ts'

const PREFIX = 'saved-work-'

interface SavedWork {
  /** The folder of its files and commits. */
  name: string
  head: string
  /** Those that differ from `head`. A deleted one has no file. */
  paths: string[]
}

const listPath = (runFolder: string): string => join(runFolder, 'saved-work.json')

/** The last one saved stays good until this one is whole. */
export function saveWork(workspace: Workspace, runFolder: string): void {
  const { folder, copied } = workspace
  const name = PREFIX + uniqueName()
  const head = git(folder, ['rev-parse', 'HEAD']).trim()
  const paths = uncommittedPaths(folder).filter((path) => !isUnder(path, copied))
  makeFolder(join(runFolder, name, 'files'))
  mirror(folder, join(runFolder, name, 'files'), paths)
  // No ref holds these commits, so git may collect them.
  const commits = gitBytes(folder, ['pack-objects', '--quiet', '--revs', '--stdout'], {
    input: `${head}\n^${workspace.head}\n`,
  })
  replaceFile(join(runFolder, name, 'commits.pack'), commits)
  replaceFile(listPath(runFolder), JSON.stringify({ name, head, paths } satisfies SavedWork), {
    durable: true,
  })
  for (const older of listFolder(runFolder))
    if (older.startsWith(PREFIX) && older !== name)
      rmSync(join(runFolder, older), { recursive: true, force: true })
}

export function forgetWork(runFolder: string): void {
  rmSync(listPath(runFolder), { force: true })
}

/** False when nothing was saved. */
export function restoreWork(folder: string, runFolder: string): boolean {
  const saved = readJson<SavedWork>(listPath(runFolder))
  if (!saved) return false
  git(folder, ['unpack-objects', '-q'], { input: readFileSync(join(runFolder, saved.name, 'commits.pack')) })
  git(folder, ['reset', '--quiet', '--hard', '--no-recurse-submodules', saved.head])
  mirrorIntoWorktree(join(runFolder, saved.name, 'files'), folder, saved.paths)
  return true
}
