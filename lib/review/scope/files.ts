import { basename, dirname } from 'node:path'
import { groupBy } from '../../config/collections.ts'
import { foldersAbove } from './tree.ts'

/** A name that fits more files than this says nothing. */
const MOST_MATCHES = 50

/** The repository's files, and the ways that languages look them up. */
export class Files {
  readonly read: (path: string) => string
  private readonly paths: ReadonlySet<string>
  private readonly byName: Map<string, string[]>
  private readonly byFolder: Map<string, string[]>
  private readonly texts = new Map<string, string>()

  constructor(paths: readonly string[], read: (path: string) => string | undefined) {
    this.paths = new Set(paths)
    this.byName = groupBy(paths, basename)
    this.byFolder = groupBy(paths, dirname)
    this.read = (path) => this.texts.get(path) ?? this.texts.set(path, read(path) ?? '').get(path) ?? ''
  }

  first(candidates: readonly string[]): string[] {
    return candidates.filter((path) => this.paths.has(path)).slice(0, 1)
  }

  named(name: string): string[] {
    return this.byName.get(name) ?? []
  }

  inFolder(folder: string): string[] {
    return this.byFolder.get(folder) ?? []
  }

  /** The file with the first of these endings that any has, nearest to `from`. */
  endingIn(endings: readonly string[], from: string): string[] {
    for (const ending of endings) {
      const matches = this.named(basename(ending)).filter((path) => `/${path}`.endsWith(`/${ending}`))
      if (matches.length > 0 && matches.length <= MOST_MATCHES)
        return matches.toSorted((a, b) => sharedDepth(b, from) - sharedDepth(a, from)).slice(0, 1)
    }
    return []
  }

  under(pattern: string): string[] {
    return [...this.byFolder].flatMap(([folder, paths]) => (`/${folder}/`.includes(pattern) ? paths : []))
  }
}

function sharedDepth(path: string, other: string): number {
  return foldersAbove(path).filter((folder) => other.startsWith(`${folder}/`)).length
}
