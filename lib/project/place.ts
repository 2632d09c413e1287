import { existsSync, statSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { nameFor } from '../config/digest.ts'
import { UserError } from '../config/errors.ts'
import { statePath } from '../config/paths.ts'
import { createFile, readJson, readText, removeFile, replaceFile, touch } from '../config/private-files.ts'
import { idsOfProject, mainIdOf } from '../store/aliases.ts'
import { findCheckout, type Checkout } from './checkout.ts'
import { projectIdOf, projectName } from './project-id.ts'

/** Where a command or a hook runs. "This worktree" means the same project and the same lane. */
export interface Place {
  projectId: string
  project: string
  root: string
  /** A linked worktree's folder name. In the main checkout, the branch. */
  lane: string
  branch?: string
}

function folderMark(folder: string): string {
  return statePath('project-folders', nameFor(folder))
}

/** Outside git, nothing but use says where a project begins: a session was started there, or `off` was run. */
export function markAsProjectFolder({ root }: Place): void {
  const holdsProjects = [homedir(), tmpdir()].some((folder) => `${folder}/`.startsWith(`${root}/`))
  if (!holdsProjects && !existsSync(join(root, '.git'))) touch(folderMark(root))
}

function enclosingProject(here: Checkout): Checkout {
  for (let root = here.root; root !== dirname(root); root = dirname(root)) {
    if (existsSync(folderMark(root))) return { root, mainRoot: root }
  }
  return here
}

/** Git keeps such a submodule's files under the worktree's own. Its folder is named alike in every worktree. */
function worktreeAroundSubmodule({ gitDir = '' }: Checkout): string | undefined {
  const worktreeGitDir = /^.*\/worktrees\/[^/]+(?=\/modules\/)/.exec(gitDir)?.[0]
  const dotGit = worktreeGitDir && readText(join(worktreeGitDir, 'gitdir'))?.trim()
  return dotGit && basename(dirname(dotGit))
}

export function placeOf(cwd: string): Place {
  const found = findCheckout(cwd)
  const checkout = found.commonDir ? found : enclosingProject(found)
  const { root, mainRoot, branch } = checkout
  if (!existsSync(mainRoot)) {
    throw new UserError('no-folder', `The folder ${mainRoot} no longer exists. Change to another one.`)
  }
  const lane = (root === mainRoot && (worktreeAroundSubmodule(checkout) || branch)) || basename(root)
  return { projectId: mainIdOf(projectIdOf(checkout)), project: projectName(checkout), root, lane, branch }
}

export function hooksAreOff({ projectId }: Place): boolean {
  return idsOfProject(projectId).some((id) => existsSync(statePath('off', id)))
}

/** From when to when, in milliseconds. */
export type Pause = [from: number, to: number]

const pausesOfId = (id: string): Pause[] => readJson<Pause[]>(statePath('was-off', id)) ?? []

/** The times for which a project's hooks, or the keeping of its transcripts, have been off. */
export function pausesOf(projectId: string): Pause[] {
  return idsOfProject(projectId).flatMap(pausesOfId)
}

export function notePause(id: string, pause: Pause): void {
  replaceFile(statePath('was-off', id), JSON.stringify([...pausesOfId(id), pause]), { durable: true })
}

function endPause(id: string): void {
  const since = statSync(statePath('off', id), { throwIfNoEntry: false })?.mtimeMs
  if (since === undefined) return
  notePause(id, [since, Date.now()])
  removeFile(statePath('off', id))
}

export function switchHooks(place: Place, on: boolean): void {
  markAsProjectFolder(place)
  if (on) for (const id of idsOfProject(place.projectId)) endPause(id)
  // hooks/before-build.sh reads the folder's path from it, and its time says when the pause began.
  else createFile(statePath('off', place.projectId), `${place.root}\n`)
}
