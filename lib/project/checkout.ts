// Read from the files in .git: starting git would cost a hook a third of its budget.
import { realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { tolerating } from '../config/errors.ts'
import { readText } from '../config/private-files.ts'
import { childProcesses } from '../config/processes.ts'

export interface Checkout {
  /** The top of this worktree. Outside git, the folder itself. */
  root: string
  /** The top of the main worktree, or the bare repository. */
  mainRoot: string
  gitDir?: string
  commonDir?: string
  branch?: string
}

function gitDirOf(folder: string): string | undefined {
  const dotGit = join(folder, '.git')
  const stats = tolerating(['EACCES', 'ENOTDIR'], () => statSync(dotGit, { throwIfNoEntry: false }))
  if (!stats?.isFile()) return stats && dotGit
  const target = /^gitdir: (.+)/.exec(readText(dotGit) ?? '')?.[1]
  return target && resolve(folder, target.trim())
}

function askGit(gitDir: string, ...args: string[]): string | undefined {
  const env = { PATH: process.env.PATH, GIT_DIR: gitDir, GIT_CONFIG_NOSYSTEM: '1' }
  return childProcesses().spawnSync('git', args, { env, encoding: 'utf8' }).stdout?.trim() || undefined
}

function branchOf(gitDir: string, head: string): string | undefined {
  const branch = /^ref: refs\/heads\/(.+)/.exec(head)?.[1]?.trim()
  // A repository in the reftable format keeps HEAD elsewhere and leaves this in the file.
  return branch === '.invalid' ? askGit(gitDir, 'symbolic-ref', '--short', '-q', 'HEAD') : branch
}

export function findCheckout(cwd: string): Checkout {
  const start = tolerating(['ENOENT', 'ENOTDIR'], () => realpathSync.native(cwd)) ?? resolve(cwd)
  for (let root = start; ; root = dirname(root)) {
    const gitDir = gitDirOf(root)
    const head = gitDir && readText(join(gitDir, 'HEAD'))
    if (gitDir && head) {
      const shared = readText(join(gitDir, 'commondir'))?.trim()
      const commonDir = shared ? resolve(gitDir, shared) : gitDir
      const main = basename(commonDir).startsWith('.') ? dirname(commonDir) : commonDir
      return { root, mainRoot: shared ? main : root, gitDir, commonDir, branch: branchOf(gitDir, head) }
    }
    if (root === dirname(root)) return { root: start, mainRoot: start }
  }
}

export function originOf({ commonDir }: Checkout): string | undefined {
  return commonDir && askGit(commonDir, 'config', '--file', join(commonDir, 'config'), 'remote.origin.url')
}
