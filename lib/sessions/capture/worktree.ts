// What one worktree's files were when last looked at: a private index, and over it what has differed since.
import { existsSync, rmSync } from 'node:fs'
import { nameFor } from '../../config/digest.ts'
import { cachePath } from '../../config/paths.ts'
import { listFolder, readBytes, readJson, removeFile, replaceFile } from '../../config/private-files.ts'
import { findCheckout } from '../../project/checkout.ts'
import { SNAPSHOT_FOLDER } from './folders.ts'
import type { Content, Version } from './content.ts'
import type { HeadMark } from './head-moves.ts'
import { PrivateIndex, type Repository } from './private-index.ts'
import type { Cause } from './cause.ts'

const REMEMBERED_WORDINGS = 8

export interface KnownFile {
  /** Absent when the file is not there. */
  version?: Version
  /** While the file's size and times are these, it need not be read. */
  signature?: string
  /** What it has lately been, by which a hook that comes late is known. */
  earlier?: string[]
}

interface Saved {
  /** Without one, there is nothing to compare with. */
  baseline?: HeadMark
  files: [string, KnownFile][]
  /** Who found a file changed, but had to leave it for a later look. */
  deferred: [string, Cause][]
  /** The sessions that work here, and whether each is between turns. */
  sessions: [string, 'busy' | 'idle'][]
  lastEditAt: number
}

/** With its copies of uncommitted files. The next look starts afresh. */
export function forgetWorktree(root: string): void {
  const key = nameFor(root)
  rmSync(cachePath('worktrees', key), { recursive: true, force: true })
  for (const name of listFolder(cachePath(SNAPSHOT_FOLDER)))
    if (name.endsWith(`.${key}`)) removeFile(cachePath(SNAPSHOT_FOLDER, name))
}

export class Worktree {
  readonly root: string
  /** Both are absent outside git. */
  readonly repository?: Repository
  readonly index?: PrivateIndex
  readonly files: Map<string, KnownFile>
  readonly deferred: Map<string, Cause>
  readonly sessions: Map<string, 'busy' | 'idle'>
  baseline: Saved['baseline']
  lastEditAt: number
  private readonly key: string
  private readonly copies: Set<string | undefined>

  constructor(root: string) {
    this.root = root
    this.key = nameFor(root)
    const { gitDir, commonDir } = findCheckout(root)
    this.repository = gitDir && commonDir ? { root, gitDir, commonDir } : undefined
    this.index = this.repository && new PrivateIndex(this.repository, this.pathOf('index'))
    const saved = readJson<Saved>(this.pathOf('state.json'))
    this.baseline = saved?.baseline
    this.files = new Map(saved?.files)
    this.deferred = new Map(saved?.deferred)
    this.sessions = new Map(saved?.sessions)
    this.lastEditAt = saved?.lastEditAt ?? 0
    this.copies = this.hashesInUse()
  }

  /** A second copy, of the user's index as it is now. */
  currentIndex(): PrivateIndex | undefined {
    const index = this.repository && new PrivateIndex(this.repository, this.pathOf('current-index'))
    index?.renew()
    return index
  }

  /** The file as last seen. Undefined when it was not there, or has never been seen. */
  contentOf(path: string, mayBeTracked = true): Content | undefined {
    const known = this.files.get(path)
    if (!known) return this.baseline && mayBeTracked ? this.index?.contentOf(path) : undefined
    const { version } = known
    return (
      version && { ...version, bytes: version.sha256 ? readBytes(this.copyPath(version.sha256)) : undefined }
    )
  }

  remember(path: string, content: Content | undefined, signature?: string, before?: Version): void {
    const known = this.files.get(path)
    const earlier = [...(known?.earlier ?? []), ...(before?.wording ? [before.wording] : [])].slice(
      -REMEMBERED_WORDINGS,
    )
    this.deferred.delete(path)
    if (!content) return void this.files.set(path, { earlier })
    const { bytes, ...version } = content
    if (bytes && version.sha256 && !existsSync(this.copyPath(version.sha256)))
      replaceFile(this.copyPath(version.sha256), bytes)
    this.copies.add(version.sha256)
    this.files.set(path, { version, signature, earlier })
  }

  save(): void {
    const { baseline, files, deferred, sessions, lastEditAt } = this
    const saved: Saved = {
      baseline,
      files: [...files],
      deferred: [...deferred],
      sessions: [...sessions],
      lastEditAt,
    }
    replaceFile(this.pathOf('state.json'), JSON.stringify(saved))
    const inUse = this.hashesInUse()
    for (const sha256 of this.copies) if (sha256 && !inUse.has(sha256)) removeFile(this.copyPath(sha256))
  }

  private hashesInUse(): Set<string | undefined> {
    return new Set([...this.files.values()].map(({ version }) => version?.sha256))
  }

  private pathOf(name: string): string {
    return cachePath('worktrees', this.key, name)
  }

  private copyPath(sha256: string): string {
    return cachePath(SNAPSHOT_FOLDER, `${sha256}.${this.key}`)
  }
}
