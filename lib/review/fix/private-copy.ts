// A fixer never touches the workspace: it edits a copy of the text files that git sees there, less the secret ones.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterKill } from '../../config/background.ts'
import { makeFolder } from '../../config/private-files.ts'
import { askGit } from '../../project/git.ts'
import { signatureOf, statOf } from '../../sessions/capture/content.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import type { Step, Workspace } from '../review.ts'
import { isUnder } from '../scope/tree.ts'
import { isAgentOrGitSetting } from './limits.ts'
import type { FileChange } from './merge.ts'
import { readSource, textAt } from './tree.ts'

function signatureAt(folder: string, path: string): string | undefined {
  const stats = statOf(join(folder, path))
  return stats && signatureOf(stats)
}

/** Shared by the copies, so that each text is read and held once. */
export class Originals {
  private readonly folder: string
  private readonly copied?: string[]
  private readonly known = new Map<string, { signature?: string; text?: string }>()

  constructor({ folder, copied }: Workspace) {
    this.folder = folder
    this.copied = copied
  }

  read(): Map<string, string> {
    const texts = new Map<string, string>()
    const listing = askGit(this.folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
    for (const path of listing.split('\0')) {
      if (!path || isSecretFile(path) || isAgentOrGitSetting(path) || isUnder(path, this.copied)) continue
      const signature = signatureAt(this.folder, path)
      if (!signature) continue
      if (this.known.get(path)?.signature !== signature)
        this.known.set(path, { signature, text: readSource(this.folder, path)?.text })
      const text = this.known.get(path)?.text
      if (text !== undefined) texts.set(path, text)
    }
    return texts
  }
}

function* filesUnder(folder: string, prefix = ''): Generator<string> {
  for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true }))
    if (entry.isDirectory()) yield* filesUnder(folder, `${prefix}${entry.name}/`)
    else yield prefix + entry.name
}

/** One serves fixer after fixer, since copying a large tree is slow. */
export class PrivateCopy {
  readonly folder: string
  /** The workspace's texts at the last refresh. */
  texts = new Map<string, string>()
  private readonly originals: Originals
  private readonly signatures = new Map<string, string | undefined>()

  constructor(folder: string, originals: Originals) {
    this.folder = folder
    this.originals = originals
    makeFolder(folder)
  }

  refresh(): void {
    const texts = this.originals.read()
    const outdated = [...this.texts].flatMap(([path, text]) => (texts.get(path) === text ? [] : [path]))
    for (const path of [...this.touched(), ...outdated]) {
      rmSync(join(this.folder, path), { recursive: true, force: true })
      this.signatures.delete(path)
    }
    for (const [path, text] of texts) {
      if (this.signatures.has(path)) continue
      mkdirSync(dirname(join(this.folder, path)), { recursive: true })
      writeFileSync(join(this.folder, path), text)
      this.signatures.set(path, signatureAt(this.folder, path))
    }
    this.texts = texts
  }

  /** Since the last refresh. `strange` names what was made that is not text, such as a link. */
  changes(): { changes: FileChange[]; strange: string[] } {
    const [changes, strange]: [FileChange[], string[]] = [[], []]
    for (const path of this.touched()) {
      const [before, after] = [this.texts.get(path) ?? null, textAt(this.folder, path)]
      if (after === undefined) strange.push(path)
      else if (after !== before) changes.push({ path, before, after })
    }
    return { changes, strange }
  }

  private touched(): string[] {
    return [...new Set([...filesUnder(this.folder), ...this.signatures.keys()])].filter(
      (path) => !this.signatures.has(path) || this.signatures.get(path) !== signatureAt(this.folder, path),
    )
  }
}

/** Runs that many jobs at once, each with a folder for its copy. No copy is left afterwards. */
export async function withCopies<T>(
  { folder }: Step,
  count: number,
  job: (folder: string) => Promise<T>,
): Promise<T[]> {
  // Named for this process, since a resumed run may begin while the guard is deleting.
  const copies = join(folder, `copies-${process.pid}`)
  const release = afterKill(['rm', '-rf', copies])
  try {
    return await Promise.all(Array.from({ length: count }, (_, slot) => job(join(copies, String(slot + 1)))))
  } finally {
    release()
    rmSync(copies, { recursive: true, force: true, maxRetries: 3 })
  }
}
