import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { randomHex } from '../config/digest.ts'
import { tolerating } from '../config/errors.ts'
import { openFeed } from '../feed/queries.ts'
import { reconcile } from '../handoff/routing.ts'
import type { Place } from '../project/place.ts'
import { BulkAppender } from '../store/bulk-append.ts'
import { authorName, ensureStore } from '../store/repository.ts'
import { withStoreLock } from '../store/store-lock.ts'
import { Blobs } from './blobs.ts'
import { Converter } from './convert.ts'
import { Cursors } from './cursors.ts'
import { Importer } from './importer.ts'
import { Indexing } from './indexing.ts'
import { KnownIds } from './known-ids.ts'
import { planImport } from './plan.ts'
import { Projects } from './projects.ts'
import { Report } from './report.ts'
import { SourceLog } from './source-log.ts'

export type Progress = (done: number, total: number) => void

function countTranscripts(folder: string): number {
  const list = (): string[] => readdirSync(join(folder, 'transcripts'), { recursive: true, encoding: 'utf8' })
  return (
    tolerating(['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'], list)?.filter((name) => name.endsWith('.jsonl'))
      .length ?? 0
  )
}

async function importLog(
  folder: string,
  log: SourceLog,
  here: Place,
  report: Report,
  onProgress: Progress,
): Promise<void> {
  const [known, projects, bulk] = [await KnownIds.read(), new Projects(), new BulkAppender()]
  const plan = await planImport(log, known, projects, report)
  report.projects = await projects.settle(here)
  const importer = new Importer({
    log,
    plan,
    known,
    projects,
    bulk,
    report,
    blobs: new Blobs(folder, report),
    cursors: new Cursors(folder, report),
    // A writer of its own, whose refs no other command and no copy of this disk ever moves.
    convert: new Converter(authorName(), randomHex(10)),
  })
  const indexing = new Indexing()
  for (const [position, located] of plan.events.entries()) {
    onProgress(position, plan.events.length)
    await importer.take(located)
    if (!bulk.isFull) continue
    await bulk.send()
    indexing.start(importer.touched)
  }
  await bulk.finish()
  await indexing.finish(importer.touched)
  for (const { id } of report.projects) reconcile(await openFeed(id))
}

/** Adds what the store lacks of an agent-dailies store. After a kill, the next run carries on. */
export async function importStore(folder: string, here: Place, onProgress: Progress): Promise<Report> {
  const report = new Report()
  const log = new SourceLog(folder, report)
  try {
    report.transcripts = countTranscripts(folder)
    ensureStore()
    await withStoreLock(() => importLog(folder, log, here, report, onProgress))
    return report
  } finally {
    log.close()
  }
}
