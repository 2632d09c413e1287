import { existsSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { nameFor } from '../config/digest.ts'
import { UserError } from '../config/errors.ts'
import { statePath } from '../config/paths.ts'
import { removeFile, replaceFile, touch } from '../config/private-files.ts'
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

export function placeOf(cwd: string): Place {
  const found = findCheckout(cwd)
  const checkout = found.commonDir ? found : enclosingProject(found)
  const { root, mainRoot, branch } = checkout
  if (!existsSync(mainRoot)) {
    throw new UserError('no-folder', `The folder ${mainRoot} no longer exists. Change to another one.`)
  }
  const lane = (root === mainRoot && branch) || basename(root)
  return { projectId: mainIdOf(projectIdOf(checkout)), project: projectName(checkout), root, lane, branch }
}

export function hooksAreOff({ projectId }: Place): boolean {
  return idsOfProject(projectId).some((id) => existsSync(statePath('off', id)))
}

export function switchHooks(place: Place, on: boolean): void {
  markAsProjectFolder(place)
  // hooks/before-build.sh reads the folder's path from it.
  if (on) for (const id of idsOfProject(place.projectId)) removeFile(statePath('off', id))
  else replaceFile(statePath('off', place.projectId), `${place.root}\n`)
}
