// A copy of the user's git index, by which git says what has changed without writing to their repository.
import { existsSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../../schemas/limits.ts'
import { readBytes, removeFile, replaceFile } from '../../config/private-files.ts'
import { callProjectGit, type GitResult } from '../../project/git.ts'
import { contentOf, type Content } from './content.ts'

const GIT_TIMEOUT_MS = 60_000
const LFS_POINTER =
  /^version https:\/\/git-lfs\S+\noid sha256:(([0-9a-f]{2})([0-9a-f]{2})[0-9a-f]{60})\nsize (\d+)/

export interface Repository {
  root: string
  gitDir: string
  commonDir: string
}

export class PrivateIndex {
  private readonly repository: Repository
  private readonly path: string
  private settings?: string[]

  constructor(repository: Repository, path: string) {
    this.repository = repository
    this.path = path
  }

  /** As the user's index is now. */
  renew(): void {
    const theirs = join(this.repository.gitDir, 'index')
    const writtenAt = statSync(theirs, { throwIfNoEntry: false })?.mtime
    const bytes = readBytes(theirs)
    removeFile(`${this.path}.lock`)
    if (!bytes || !writtenAt) return void removeFile(this.path)
    replaceFile(this.path, bytes)
    // By this time git knows which entries were made too close to a write to be trusted.
    utimesSync(this.path, writtenAt, writtenAt)
    this.git(['update-index', '-q', '--unmerged', '--refresh'])
  }

  /** The unignored files that it lacks, and those whose size or time is not as it says. Ignored folders are not entered. */
  differences(): { tracked: string[]; untracked: string[] } {
    const list = (...args: string[]): string[] => {
      const { output, problem } = this.git([...args, '-z'])
      if (!output) throw new Error(`git ${args[0]} failed in ${this.repository.root}: ${problem}`)
      return output.toString().split('\0').filter(Boolean)
    }
    return {
      tracked: list('diff-files', '--name-only', '--ignore-submodules'),
      untracked: list('ls-files', '--others', '--exclude-standard'),
    }
  }

  pathsChanged(from: string | undefined, to: string): string[] {
    const options = ['-r', '-z', '--root', '--name-only', '--no-commit-id', '--ignore-submodules']
    const { output } = this.git(['diff-tree', ...options, ...(from ? [from] : []), to])
    return output?.toString().split('\0').filter(Boolean) ?? []
  }

  /** As a checkout would write it. Undefined when the commit, or else the index, has no such file. */
  contentOf(path: string, commit?: string): Content | undefined {
    if (!commit && !existsSync(this.path)) return undefined
    const absolute = join(this.repository.root, path)
    const { output, problem } = this.git(
      ['cat-file', '--filters', `${commit ?? ':0'}:${path}`],
      LIMITS.editedFileBytes,
    )
    if (!output) return problem === 'ENOBUFS' ? { form: 'large', identity: '' } : undefined
    const [, hash, first = '', second = '', size] = LFS_POINTER.exec(output.toString('latin1', 0, 200)) ?? []
    if (!hash) return contentOf(absolute, output)
    const stored = join(this.repository.commonDir, 'lfs/objects', first, second, hash)
    const bytes = Number(size) <= LIMITS.editedFileBytes ? readBytes(stored) : undefined
    return bytes ? contentOf(absolute, bytes) : { form: 'large', identity: hash, size: Number(size) }
  }

  private git(args: readonly string[], mostBytes?: number): GitResult {
    this.settings ??= this.settingsThatWriteNothing()
    return this.run([...this.settings, ...args], mostBytes)
  }

  /** A filter, such as that of Git LFS, writes to the repository and may use the network. */
  private settingsThatWriteNothing(): string[] {
    const filters =
      this.run(['config', '-z', '--name-only', '--get-regexp', '^filter\\.'])
        .output?.toString()
        .split('\0') ?? []
    const off = filters.filter(Boolean).map((key) => `${key}=${key.endsWith('.required') ? 'false' : ''}`)
    const fixed = ['core.untrackedCache=false', 'core.sharedRepository=0600']
    return [...fixed, ...off].flatMap((setting) => ['-c', setting])
  }

  private run(args: readonly string[], mostBytes?: number): GitResult {
    const env = { GIT_INDEX_FILE: this.path }
    return callProjectGit(this.repository.root, args, { env, timeoutMs: GIT_TIMEOUT_MS, mostBytes })
  }
}
