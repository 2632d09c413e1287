import { renameSync, rmSync } from 'node:fs'
import { listFolder, removeFile, replaceFile, uniqueName } from '../../config/private-files.ts'
import { withProcessLock } from '../../config/process-lock.ts'
import { bootedAt } from '../../config/processes.ts'
import { HistoryRewritten, recordsAdded } from '../difference.ts'
import { sameTips, tipsOf, type Tips } from '../refs.ts'
import { Filer } from './filer.ts'
import { GENERATION_PREFIX } from './moving-folder.ts'
import { currentGeneration, indexHome, type Stamp } from './open-index.ts'
import type { IndexPlan } from './project-index.ts'

const REBUILD_STALE_MS = 5 * 60_000
/** Twice the time for which Linux keeps written pages from the disk. */
const WRITEBACK_MS = 60_000

function writeStamp(folder: string, tips: Tips, earlier?: Stamp): void {
  const writtenAt = Date.now()
  const flushed = earlier && (writtenAt - earlier.writtenAt > WRITEBACK_MS ? earlier.tips : earlier.flushed)
  const stamp: Stamp = { tips, writtenAt, bootedAt: bootedAt(), flushed: flushed ?? tips }
  replaceFile(`${folder}/stamp`, JSON.stringify(stamp))
}

async function fileDifference(folder: string, plan: IndexPlan, tips: Tips, earlier?: Stamp): Promise<void> {
  const filer = new Filer(folder, plan)
  for await (const batch of recordsAdded(earlier?.tips ?? {}, tips))
    for (const found of batch) filer.file(found)
  filer.finish()
  writeStamp(folder, tips, earlier)
}

async function unlessRewritten<T>(attempt: Promise<T>): Promise<T | undefined> {
  try {
    return await attempt
  } catch (error) {
    if (error instanceof HistoryRewritten) return undefined
    throw error
  }
}

/** Undefined when adding rows will not do. */
export async function extend(project: string, plan: IndexPlan): Promise<string | undefined> {
  const home = indexHome(project, plan)
  const generation = currentGeneration(home)
  if (!generation) return undefined
  const { folder, stamp } = generation
  // Read after the stamp: tips older than it would look like a rewrite.
  const tips = tipsOf(project, plan.stream)
  if (sameTips(stamp.tips, tips)) return folder
  const extending = unlessRewritten(fileDifference(folder, plan, tips, stamp).then(() => folder))
  await Promise.allSettled([extending])
  const now = currentGeneration(home)
  if (now?.folder === folder) return extending
  // It was replaced meanwhile, and our rows made its folder anew. They may be of what was removed. A replacement
  // that is still under way may not have moved the folder yet, and clears it away itself.
  if (now) rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  return undefined
}

/** Under a new name, so that a process which is still filing under the old one spoils nothing. */
async function replace(project: string, plan: IndexPlan): Promise<string> {
  const home = indexHome(project, plan)
  const name = GENERATION_PREFIX + uniqueName()
  const [folder, earlier, tips] = [`${home}/${name}`, currentGeneration(home), tipsOf(project, plan.stream)]
  const { planRepair } = await import('./repair.ts')
  const repair = earlier && (await unlessRewritten(planRepair(earlier.stamp.tips, tips)))
  if (earlier && repair) {
    removeFile(`${home}/current`)
    renameSync(earlier.folder, folder)
    await repair(project, folder, plan)
    writeStamp(folder, tips)
  } else await fileDifference(folder, plan, tips)
  replaceFile(`${home}/current`, name)
  dropOtherGenerations(home, name)
  return folder
}

function dropOtherGenerations(home: string, name: string): void {
  for (const other of listFolder(home)) {
    if (other.startsWith(GENERATION_PREFIX) && other !== name)
      rmSync(`${home}/${other}`, { recursive: true, force: true, maxRetries: 3 })
  }
}

function withRebuildLock<T>(project: string, plan: IndexPlan, job: () => Promise<T>): Promise<T> {
  return withProcessLock(`${indexHome(project, plan)}/rebuilding`, REBUILD_STALE_MS, job)
}

/** Brings the index up to the project's tips, and gives its folder. */
export async function catchUp(project: string, plan: IndexPlan): Promise<string> {
  return (
    (await extend(project, plan)) ??
    withRebuildLock(project, plan, async () => (await extend(project, plan)) ?? replace(project, plan))
  )
}

/** Around a rewrite of the project's refs. Afterwards the index holds nothing of what went, in any of its folders. */
export function followRewrite(
  project: string,
  plan: IndexPlan,
  moveRefs: () => Promise<void>,
): Promise<void> {
  return withRebuildLock(project, plan, async () => {
    // Only what is stamped can be found to be gone.
    if (!(await extend(project, plan)) && currentGeneration(indexHome(project, plan)))
      await replace(project, plan)
    await moveRefs()
    await replace(project, plan)
  })
}
