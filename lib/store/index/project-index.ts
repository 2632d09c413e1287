import { compareIds } from '../../../schemas/ids.ts'
import type { AnyRecord } from '../../../schemas/records.ts'
import { addTo } from '../../config/collections.ts'
import { nameFor } from '../../config/digest.ts'
import { parseWritten, removeFile } from '../../config/private-files.ts'
import type { Tree } from '../read-object.ts'
import type { Stream } from '../refs.ts'
import {
  dayOf,
  eachKeyIn,
  idFile,
  keyFile,
  listFolderOf,
  markFolderOf,
  rowsIn,
  textFile,
  threadFile,
  valueIn,
} from './layout.ts'
import { MovingFolder } from './moving-folder.ts'
import { keysHoldingAll } from './text-scan.ts'

/** The set of marks that names records which could not be read. */
export const UNREADABLE = 'unreadable'

export interface Stored {
  record: AnyRecord
  /** The record's folder, which holds its files. */
  tree: string
  /** It is on no ref of this machine's own. */
  fetched?: true
  /** Those of its `entries` that the folder lacks. */
  absent?: string[]
}

/** Where a record is to be found, besides its thread. Features decide; the store only files. */
export interface Filing {
  /** Other ids that lead to its thread. */
  ids?: string[]
  /** Small sets that are always read whole: the key, then an entry's id and value. */
  keys?: [key: string, id: string, value: unknown][]
  /** Lists in order of time, each with a small value. What is listed is the record, unless an id is given. */
  lists?: [list: string, value: unknown, id?: string][]
  /** Marks for what is outstanding. A closed mark stays closed, so the order of records does not matter. */
  opens?: [set: string, mark: string][]
  closes?: [set: string, mark: string][]
  /** The files that it says lie beside it. */
  entries?: string[]
  /** One line by which its thread can be searched for. */
  text?: string
}

export interface IndexPlan {
  stream: Stream
  /** Raised whenever filing changes or a new kind of record is understood. */
  version: number
  /** Undefined for a record that nothing looks up. */
  file(record: AnyRecord, folder: Tree): Filing | undefined
}

export interface Listed<T> {
  id: string
  value: T
}

/** Reads one project's index. Each look-up opens only the files of the hours and days that it is about. */
export class ProjectIndex {
  readonly project: string
  private readonly folder: MovingFolder

  constructor(project: string, folder: string) {
    this.project = project
    this.folder = new MovingFolder(folder)
  }

  /** For each root, that record and all that are about it, in no order. */
  threads(roots: readonly string[]): Stored[][] {
    const files = new Map<string, Buffer | undefined>()
    return roots.map((root) => {
      const name = threadFile(root)
      if (!files.has(name)) files.set(name, this.folder.read(name))
      const records = new Map<string, Stored>()
      for (const [, stored] of rowsIn<Stored>(files.get(name), root)) {
        // A fetched record never takes the place of one with the same id.
        if (!stored.fetched || !records.has(stored.record.id)) records.set(stored.record.id, stored)
      }
      return [...records.values()]
    })
  }

  /** Each id that ends so, with the root of its thread. */
  idsEndingWith(end: string): Map<string, string> {
    return new Map(rowsIn<string>(this.folder.read(idFile(end)), end))
  }

  filedUnder<T>(key: string): Map<string, T> {
    const entries = new Map<string, T>()
    for (const row of this.rowsUnder(key)) {
      const entry = parseWritten<[string, T]>(row)
      if (entry) entries.set(entry[0], entry[1])
    }
    return entries
  }

  /** Parses no value, for a set that is only counted. */
  idsFiledUnder(key: string): string[] {
    return [...new Set(this.rowsUnder(key).flatMap((row) => /^\["(\w+)"/.exec(row)?.[1] ?? []))]
  }

  /** The days on which a list has entries, as YYYYMMDD. */
  days(list: string): string[] {
    return this.folder.list(listFolderOf(list))
  }

  listedOn<T>(list: string, day: string): Listed<T>[] {
    return Array.from(new Map(rowsIn<T>(this.dayFile(list, day))), ([id, value]) => ({ id, value }))
  }

  /** The roots of that day whose threads' text holds every word. */
  rootsHolding(day: string, words: readonly string[]): Set<string> {
    return keysHoldingAll(this.folder.pathOf(textFile(day)), words)
  }

  count(list: string): number {
    const keysOn = (day: string): string[] => this.dayFile(list, day)?.toString().match(/^\w+ /gm) ?? []
    return this.days(list).reduce((sum, day) => sum + new Set(keysOn(day)).size, 0)
  }

  /** May hold a mark whose closing record was filed first, so check each against its thread. */
  marks(set: string): string[] {
    return this.folder.list(markFolderOf(set))
  }

  dropMark(set: string, mark: string): void {
    removeFile(this.folder.pathOf(`${markFolderOf(set)}/${mark}`))
  }

  dayFile(list: string, day: string): Buffer | undefined {
    return this.folder.read(`${listFolderOf(list)}/${day}`)
  }

  /** Cut from one string, which for a long set is several times as quick as from the bytes. */
  private rowsUnder(key: string): string[] {
    const digest = nameFor(key)
    const [file, start] = [this.folder.read(keyFile(digest)), `\n${digest} `]
    const first = file?.indexOf(start) ?? -1
    if (!file || first < 0) return []
    const rest = file.toString('utf8', first + start.length)
    return rest.split(start).map((rows) => rows.split('\n', 1)[0] ?? '')
  }
}

/** One list, or several that are read as one. */
export type Lists = string | readonly string[]

/** The days on which a list has entries, up to that of `before`, each with the projects that have them. */
export function daysNewestFirst(
  indexes: readonly ProjectIndex[],
  lists: Lists,
  before?: string,
): [day: string, holders: ProjectIndex[]][] {
  const byDay = new Map<string, ProjectIndex[]>()
  const lastDay = before && dayOf(before)
  for (const index of indexes) {
    for (const day of new Set([lists].flat().flatMap((list) => index.days(list)))) {
      if (lastDay && day > lastDay) continue
      addTo(byDay, day, index)
    }
  }
  return [...byDay].toSorted(([a], [b]) => (a < b ? 1 : -1))
}

/** A list's entries across projects, newest first, read a day at a time as they are taken. */
export function* newestFirst<T>(
  indexes: readonly ProjectIndex[],
  lists: Lists,
  before?: string,
): Generator<Listed<T> & { index: ProjectIndex }, undefined> {
  for (const [day, holders] of daysNewestFirst(indexes, lists, before)) {
    const rows: { id: string; valueAt: number; file: Buffer; index: ProjectIndex }[] = []
    for (const index of holders) {
      for (const file of [lists].flat().flatMap((list) => index.dayFile(list, day) ?? [])) {
        eachKeyIn(file, (id, valueAt) => {
          if (!before || compareIds(id, before) < 0) rows.push({ id, valueAt, file, index })
        })
      }
    }
    const given = new Set<string>()
    // A day may have thousands of rows, so only those that are taken are parsed.
    for (const { id, valueAt, file, index } of rows.sort((a, b) => compareIds(b.id, a.id))) {
      const key = `${index.project} ${id}`
      const value = given.has(key) ? undefined : valueIn<T>(file, valueAt)
      if (value === undefined) continue
      given.add(key)
      yield { id, value, index }
    }
  }
}
