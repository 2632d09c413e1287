import { appendFileSync } from 'node:fs'
import { addTo, groupBy } from '../../config/collections.ts'
import { nameFor } from '../../config/digest.ts'
import { log } from '../../config/log.ts'
import {
  inFolder,
  PRIVATE_FILE,
  readText,
  removeFile,
  replaceFile,
  touch,
} from '../../config/private-files.ts'
import type { Found } from '../difference.ts'
import { trustedAuthors } from '../trust.ts'
import {
  dayOf,
  encodeRow,
  idFile,
  keyFile,
  listFolderOf,
  markFolderOf,
  textFile,
  threadFile,
} from './layout.ts'
import { UNREADABLE, type IndexPlan, type Stored } from './project-index.ts'

const FLUSH_EVERY_RECORDS = 5000

const keyOf = (row: string): string => row.slice(0, row.indexOf(' '))

/** Turns records into rows and marks. */
export class Filer {
  private readonly rows = new Map<string, string[]>()
  private readonly opened = new Set<string>()
  private readonly closed = new Set<string>()
  private readonly folder: string
  private readonly plan: IndexPlan
  private trusted?: Set<string>
  private filed = 0

  constructor(folder: string, plan: IndexPlan) {
    this.folder = folder
    this.plan = plan
  }

  file(found: Found): void {
    const { folder, decoded } = found
    if (decoded.status === 'unreadable') {
      log('index', `skipped the record ${folder}: ${decoded.reason}`)
      this.opened.add(`${markFolderOf(UNREADABLE)}/${/^\w{1,64}$/.test(folder) ? folder : nameFor(folder)}`)
    }
    this.collect(found)
    if (++this.filed % FLUSH_EVERY_RECORDS === 0) this.flush()
  }

  finish(): void {
    this.flush()
    for (const mark of this.closed) if (!this.opened.delete(mark)) removeFile(`${this.folder}/${mark}`)
    for (const mark of this.opened) touch(`${this.folder}/${mark}`)
  }

  /** Takes out the rows and marks that filing these records made. Nobody else may be filing into the folder. */
  unfile(gone: readonly Found[]): void {
    for (const found of gone) this.collect(found)
    for (const [file, rows] of this.rows) {
      const path = `${this.folder}/${file}`
      const unwanted = rows.join('').split('\n').slice(1)
      const whole = new Set(unwanted)
      // A row that a kill cut short still holds words.
      const keys = groupBy(unwanted, keyOf)
      const isTorn = (row: string): boolean =>
        keys.get(keyOf(row))?.some((other) => other.startsWith(row.replace(/\ufffd$/, ''))) ?? false
      const left = (readText(path) ?? '').split('\n').filter((row) => row && !whole.has(row) && !isTorn(row))
      if (left.length > 0) replaceFile(path, `\n${left.join('\n')}`, { durable: true })
      else removeFile(path)
    }
    for (const mark of this.opened) removeFile(`${this.folder}/${mark}`)
    for (const collected of [this.rows, this.opened, this.closed]) collected.clear()
  }

  private collect({ tree, files, fetched, decoded }: Found): void {
    if (decoded.status !== 'read') return
    const { record } = decoded
    const filing = this.plan.file(record, files)
    if (!filing) return
    const root = record.about ?? record.id
    const { ids = [], keys = [], lists = [], opens = [], closes = [], entries = [], text } = filing
    const absent = entries.filter((entry) => !files.has(entry))
    const stored: Stored = {
      record,
      tree,
      fetched: fetched || undefined,
      absent: absent.length > 0 ? absent : undefined,
    }
    this.add(threadFile(root), root, stored)
    if (text) this.append(textFile(dayOf(root)), `\n${root} ${text.toWellFormed()}`)
    for (const [key, id, value] of keys) {
      const digest = nameFor(key)
      this.add(keyFile(digest), digest, [id, value])
    }
    for (const id of ids) this.add(idFile(id), id, root)
    for (const [list, value, id = record.id] of lists)
      this.add(`${listFolderOf(list)}/${dayOf(id)}`, id, value)
    for (const [set, mark] of opens) this.opened.add(`${markFolderOf(set)}/${mark}`)
    // What an untrusted author closes stays marked, since readers check each mark against its thread.
    if (fetched && !(this.trusted ??= trustedAuthors()).has(record.author)) return
    for (const [set, mark] of closes) this.closed.add(`${markFolderOf(set)}/${mark}`)
  }

  private add(file: string, key: string, value: unknown): void {
    this.append(file, encodeRow(key, value))
  }

  private append(file: string, row: string): void {
    addTo(this.rows, file, row)
  }

  private flush(): void {
    for (const [file, rows] of this.rows) {
      const path = `${this.folder}/${file}`
      inFolder(path, () => appendFileSync(path, rows.join(''), { mode: PRIVATE_FILE }))
    }
    this.rows.clear()
  }
}
