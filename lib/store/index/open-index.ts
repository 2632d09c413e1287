import { basename } from 'node:path'
import { cachePath } from '../../config/paths.ts'
import { readJson, readText } from '../../config/private-files.ts'
import { isThisBoot } from '../../config/processes.ts'
import { sameTips, tipsOf, type Tips } from '../refs.ts'
import { ProjectIndex, type IndexPlan } from './project-index.ts'

export interface Stamp {
  tips: Tips
  writtenAt: number
  bootedAt: number
  /** Tips whose rows have had time to reach the disk. Rows are not synced, so a new boot trusts only these. */
  flushed: Tips
}

export interface Generation {
  folder: string
  stamp: Stamp
}

export function indexHome(project: string, plan: IndexPlan): string {
  return cachePath(`index-${basename(plan.stream.own)}-${plan.version}`, project)
}

/** A rebuild makes a new folder, so a process that is still filing into the old one spoils nothing. */
export function currentGeneration(home: string): Generation | undefined {
  const name = readText(`${home}/current`)
  const stamp = name ? readJson<Stamp>(`${home}/${name}/stamp`) : undefined
  if (!stamp) return undefined
  return {
    folder: `${home}/${name}`,
    stamp: isThisBoot(stamp.bootedAt) ? stamp : { ...stamp, tips: stamp.flushed },
  }
}

/** The project's index, holding at least every record that was committed before this call. */
export async function openIndex(project: string, plan: IndexPlan, knownTips?: Tips): Promise<ProjectIndex> {
  const home = indexHome(project, plan)
  const generation = currentGeneration(home)
  if (sameTips(generation?.stamp.tips ?? {}, knownTips ?? tipsOf(project, plan.stream))) {
    return new ProjectIndex(project, generation?.folder ?? `${home}/empty`)
  }
  const { catchUp } = await import('./catch-up.ts')
  return new ProjectIndex(project, await catchUp(project, plan))
}

/** For a reader that cannot wait for a rebuild. It is empty where there would have to be one. */
export async function openIndexIfBuilt(project: string, plan: IndexPlan): Promise<ProjectIndex> {
  const home = indexHome(project, plan)
  const generation = currentGeneration(home)
  const folder =
    generation && !sameTips(generation.stamp.tips, tipsOf(project, plan.stream))
      ? await (await import('./catch-up.ts')).extend(project, plan)
      : generation?.folder
  return new ProjectIndex(project, folder ?? `${home}/empty`)
}
