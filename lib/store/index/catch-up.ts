import { appendFileSync, rmSync } from 'node:fs'
import { nameFor } from '../../config/digest.ts'
import { log } from '../../config/log.ts'
import {
  inFolder,
  listFolder,
  PRIVATE_FILE,
  removeFile,
  replaceFile,
  touch,
  uniqueName,
} from '../../config/private-files.ts'
import { withProcessLock } from '../../config/process-lock.ts'
import { bootedAt } from '../../config/processes.ts'
import { HistoryRewritten, recordsAdded, type Found } from '../difference.ts'
import { sameTips, tipsOf, type Tips } from '../refs.ts'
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
import { currentGeneration, indexHome, type Stamp } from './open-index.ts'
import { UNREADABLE, type IndexPlan, type Stored } from './project-index.ts'

const FLUSH_EVERY_RECORDS = 5000
const REBUILD_STALE_MS = 5 * 60_000
/** Twice the time for which Linux keeps written pages from the disk. */
const WRITEBACK_MS = 60_000

class Filer {
  private readonly rows = new Map<string, string>()
  private readonly opened = new Set<string>()
  private readonly closed = new Set<string>()
  private readonly folder: string
  private readonly plan: IndexPlan
  private filed = 0

  constructor(folder: string, plan: IndexPlan) {
    this.folder = folder
    this.plan = plan
  }

  file({ folder, tree, files, fetched, decoded }: Found): void {
    if (decoded.status === 'unknown') return
    if (decoded.status === 'unreadable') {
      log('index', `skipped the record ${folder}: ${decoded.reason}`)
      this.opened.add(`${markFolderOf(UNREADABLE)}/${/^\w{1,64}$/.test(folder) ? folder : nameFor(folder)}`)
      return
    }
    const { record } = decoded
    const root = record.about ?? record.id
    const filing = this.plan.file(record)
    if (!filing) return
    const { ids = [], keys = [], lists = [], opens = [], closes = [], entries = [], text } = filing
    const absent = entries.filter((entry) => !files.has(entry))
    const stored: Stored = {
      record,
      tree,
      fetched: fetched || undefined,
      absent: absent.length > 0 ? absent : undefined,
    }
    this.add(threadFile(root), root, stored)
    if (text) this.append(textFile(dayOf(root)), `\n${root} ${text}`)
    for (const [key, ...entry] of keys) this.add(keyFile(nameFor(key)), nameFor(key), entry)
    for (const id of ids) this.add(idFile(id), id, root)
    for (const [list, value] of lists) this.add(`${listFolderOf(list)}/${dayOf(record.id)}`, record.id, value)
    for (const [set, mark] of opens) this.opened.add(`${markFolderOf(set)}/${mark}`)
    for (const [set, mark] of closes) this.closed.add(`${markFolderOf(set)}/${mark}`)
    if (++this.filed % FLUSH_EVERY_RECORDS === 0) this.flush()
  }

  finish(): void {
    this.flush()
    for (const mark of this.closed) if (!this.opened.delete(mark)) removeFile(`${this.folder}/${mark}`)
    for (const mark of this.opened) touch(`${this.folder}/${mark}`)
  }

  private add(file: string, key: string, value: unknown): void {
    this.append(file, encodeRow(key, value))
  }

  private append(file: string, row: string): void {
    this.rows.set(file, (this.rows.get(file) ?? '') + row)
  }

  private flush(): void {
    for (const [file, rows] of this.rows) {
      const path = `${this.folder}/${file}`
      inFolder(path, () => appendFileSync(path, rows, { mode: PRIVATE_FILE }))
    }
    this.rows.clear()
  }
}

async function fileDifference(folder: string, plan: IndexPlan, tips: Tips, earlier?: Stamp): Promise<void> {
  const filer = new Filer(folder, plan)
  for await (const batch of recordsAdded(earlier?.tips ?? {}, tips))
    for (const found of batch) filer.file(found)
  filer.finish()
  const writtenAt = Date.now()
  const flushed = earlier && (writtenAt - earlier.writtenAt > WRITEBACK_MS ? earlier.tips : earlier.flushed)
  const stamp: Stamp = { tips, writtenAt, bootedAt: bootedAt(), flushed: flushed ?? tips }
  replaceFile(`${folder}/stamp`, JSON.stringify(stamp))
}

/** Undefined when only a rebuild will do. */
async function extend(project: string, plan: IndexPlan): Promise<string | undefined> {
  const generation = currentGeneration(indexHome(project, plan))
  if (!generation) return undefined
  // Read after the stamp: tips older than it would look like a rewrite.
  const tips = tipsOf(project)
  try {
    if (!sameTips(generation.stamp.tips, tips))
      await fileDifference(generation.folder, plan, tips, generation.stamp)
    return generation.folder
  } catch (error) {
    if (error instanceof HistoryRewritten) return undefined
    throw error
  }
}

async function rebuild(project: string, plan: IndexPlan): Promise<string> {
  const home = indexHome(project, plan)
  const name = `built-${uniqueName()}`
  await fileDifference(`${home}/${name}`, plan, tipsOf(project))
  replaceFile(`${home}/current`, name)
  for (const other of listFolder(home)) {
    if (other.startsWith('built-') && other !== name)
      rmSync(`${home}/${other}`, { recursive: true, force: true })
  }
  return `${home}/${name}`
}

/** Brings the index up to the project's tips, and gives its folder. */
export async function catchUp(project: string, plan: IndexPlan): Promise<string> {
  return (
    (await extend(project, plan)) ??
    withProcessLock(
      `${indexHome(project, plan)}/rebuilding`,
      REBUILD_STALE_MS,
      async () => (await extend(project, plan)) ?? rebuild(project, plan),
    )
  )
}
