import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { UserError } from '../config/errors.ts'
import { statePath } from '../config/paths.ts'
import { removeFile, touch } from '../config/private-files.ts'
import { findCheckout } from './checkout.ts'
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

export function placeOf(cwd: string): Place {
  const checkout = findCheckout(cwd)
  const { root, mainRoot, branch } = checkout
  if (!existsSync(mainRoot)) {
    throw new UserError('no-folder', `The folder ${mainRoot} no longer exists. Change to another one.`)
  }
  const lane = (root === mainRoot && branch) || basename(root)
  return { projectId: projectIdOf(checkout), project: projectName(checkout), root, lane, branch }
}

export function hooksAreOff({ projectId }: Place): boolean {
  return existsSync(statePath('off', projectId))
}

export function switchHooks({ projectId }: Place, on: boolean): void {
  if (on) removeFile(statePath('off', projectId))
  else touch(statePath('off', projectId))
}
