// Where a review works: the user's checkout, or a worktree that lasts as long as the job.
import { existsSync, realpathSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { afterKill, programArguments } from '../../config/background.ts'
import { nameFor } from '../../config/digest.ts'
import { tolerating, UserError } from '../../config/errors.ts'
import { statePath } from '../../config/paths.ts'
import { oneLine } from '../../config/plain-text.ts'
import { listFolder, makeFolder, readJson, removeFile, replaceFile } from '../../config/private-files.ts'
import { isHeld, WHILE_ALIVE, withProcessLock } from '../../config/process-lock.ts'
import { childProcesses } from '../../config/processes.ts'
import { findCheckout } from '../../project/checkout.ts'
import type { ReviewOptions } from '../options.ts'
import type { Scope, Workspace } from '../review.ts'
import { mirrorIntoWorktree, supply, uncommittedPaths } from './carry.ts'
import { git, gitAnswer } from './git.ts'
import { pathsToCopy } from './paths.ts'
import { commitOf, currentBranch } from './refs.ts'
import { restoreWork, saveWork } from './saved-work.ts'
import { refuseUnfinishedWork } from './scope.ts'

type Options = Pick<ReviewOptions, 'target' | 'branch' | 'copy'>

/** Written before the worktree is made, and outside the cache, so that a later run can always clear it. */
interface Note {
  workspace: Workspace
  runFolder: string
  commonDir: string
  /** It is neither half made nor half removed, so what it holds is worth saving. */
  isWhole: boolean
}

const FOLDER_START = 'dailies-review-'

const notesFolder = (): string => statePath('review-worktrees')
const lockOf = (notePath: string): string => `${notePath}.lock`

function writeNote(notePath: string, note: Note): void {
  replaceFile(notePath, JSON.stringify(note), { durable: true })
}

function removeTree(folder: string): void {
  const remove = (): true => (rmSync(folder, { recursive: true, force: true, maxRetries: 3 }), true)
  if (tolerating(['EACCES', 'EPERM', 'ENOTEMPTY'], remove)) return
  // Tests and package managers leave read-only folders.
  childProcesses().spawnSync('chmod', ['-R', 'u+rwX', folder])
  remove()
}

/** If its work cannot be saved, it stays for the next run to try again. */
function close(notePath: string): void {
  const note = readJson<Note>(notePath)
  // A sandboxed command may write the note, and must not name another folder to delete.
  if (!note || !basename(note.workspace.folder).startsWith(FOLDER_START)) return
  const { workspace, commonDir } = note
  const { root, gitDir } = findCheckout(workspace.folder)
  if (note.isWhole && gitDir && root === workspace.folder) saveWork(workspace, note.runFolder)
  writeNote(notePath, { ...note, isWhole: false })
  removeTree(workspace.folder)
  // Git refuses if it never came to list it.
  gitAnswer(commonDir, ['--git-dir=.', 'worktree', 'remove', '--force', '--force', workspace.folder])
  removeFile(notePath)
}

/** Those of runs that were killed. */
export async function clearAbandonedWorktrees(): Promise<void> {
  for (const name of listFolder(notesFolder())) {
    const notePath = join(notesFolder(), name)
    if (!name.endsWith('.json') || isHeld(lockOf(notePath), WHILE_ALIVE)) continue
    // Another run's trouble must not stop this one. It is reported when that run is resumed.
    await withProcessLock(lockOf(notePath), WHILE_ALIVE, async () => close(notePath)).catch(() => {})
  }
}

function open(scope: Scope, options: Options, runFolder: string, notePath: string): Workspace {
  const { root, head } = scope
  // Git names its own entry after the folder.
  const folder = join(runFolder, FOLDER_START + basename(runFolder))
  const toCopy = pathsToCopy(scope, options)
  const note = { workspace: { ...scope, folder }, runFolder, commonDir: findCheckout(root).commonDir ?? root }
  writeNote(notePath, { ...note, isWhole: false })
  git(root, ['worktree', 'add', '--quiet', '--detach', folder, head])

  const copied = toCopy.flatMap((path) => supply(root, folder, path))
  // A pull request can choose another branch with no flag.
  const isOwnWork =
    options.branch === undefined && currentBranch(root) === scope.branch && commitOf(root, 'HEAD') === head
  if (!restoreWork(folder, runFolder) && isOwnWork) mirrorIntoWorktree(root, folder, uncommittedPaths(root))
  const workspace = { ...scope, folder, copied }
  writeNote(notePath, { ...note, workspace, isWhole: true })
  return workspace
}

/** A run may be resumed long after it began. */
function refuseOtherCheckout({ root, branch }: Scope): void {
  refuseUnfinishedWork(root)
  if (currentBranch(root) === branch) return
  throw new UserError(
    'branch-changed',
    `This review began on ${oneLine(branch ?? 'a detached HEAD')}. Check that out again, or start a new review.`,
  )
}

export async function withWorkspace<T>(
  scope: Scope,
  options: Options,
  runFolder: string,
  job: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  await clearAbandonedWorktrees()
  if (!existsSync(scope.root))
    throw new UserError('no-folder', `${oneLine(scope.root, 300)} no longer exists. Start a new review.`)
  if (!scope.isTemporary) {
    refuseOtherCheckout(scope)
    return job({ ...scope, folder: scope.root })
  }

  makeFolder(runFolder)
  const realFolder = realpathSync.native(runFolder)
  const notePath = join(notesFolder(), `${nameFor(realFolder)}.json`)
  const closeOwn = (): void => close(notePath)
  return withProcessLock(lockOf(notePath), WHILE_ALIVE, async () => {
    closeOwn()
    process.once('exit', closeOwn)
    const release = afterKill([process.execPath, ...programArguments('worktrees')])
    try {
      return await job(open(scope, options, realFolder, notePath))
    } finally {
      process.off('exit', closeOwn)
      release()
      closeOwn()
    }
  })
}
