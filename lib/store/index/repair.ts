// After a rewrite that changed few records, mends the index in a moment, where rebuilding it costs the whole history.
import { changesBetween, folderFinder, HistoryRewritten, readFolder, type Folder } from '../difference.ts'
import type { Tips } from '../refs.ts'
import { Filer } from './filer.ts'
import { ProjectIndex, type IndexPlan } from './project-index.ts'

const MAX_CHANGED_RECORDS = 5000

type Repair = (project: string, folder: string, plan: IndexPlan) => Promise<void>

/** Throws `HistoryRewritten` when only a rebuild will do. */
export async function planRepair(before: Tips, after: Tips): Promise<Repair> {
  const [lost, gained]: [Folder[], Folder[]] = [[], []]
  for await (const { gone, added } of changesBetween(before, after)) {
    if (lost.length + gained.length + gone.length + added.length > MAX_CHANGED_RECORDS)
      throw new HistoryRewritten()
    lost.push(...gone)
    gained.push(...added)
  }
  const gone = await Promise.all(lost.map(readFolder))
  if (gone.some(({ decoded }) => decoded.status === 'unreadable')) throw new HistoryRewritten()
  const roots = new Set(
    gone.flatMap(({ decoded }) =>
      decoded.status === 'read' ? [decoded.record.about ?? decoded.record.id] : [],
    ),
  )

  return async (project, folder, plan) => {
    const filer = new Filer(folder, plan)
    filer.unfile(gone)
    // Another ref may hold the same record, and the rest of a thread may have shared a row or a mark with it.
    const left = new ProjectIndex(project, folder).threads([...roots]).flat()
    const ids = new Set([...gone.map((found) => found.folder), ...left.map(({ record }) => record.id)])
    for (const [ref, tip] of Object.entries(after)) {
      const find = folderFinder(ref, tip)
      for (const id of ids) gained.push(...[(await find(id)) ?? []].flat())
    }
    for (const found of await Promise.all(gained.map(readFolder))) filer.file(found)
    filer.finish()
  }
}
