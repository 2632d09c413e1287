import { openFeed } from '../feed/queries.ts'
import { placeOf } from '../project/place.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import type { Arguments } from './arguments.ts'

/** This worktree, unless `--lane`, `--project` or `--all` says otherwise. Without a lane, every one is meant. */
export async function laneChosen(args: Arguments): Promise<{ indexes: ProjectIndex[]; lane?: string }> {
  args.refuseBoth('all', 'lane')
  const [here, lane] = [placeOf(process.cwd()), args.get('lane')?.trim()]
  if (!args.has('all') && !args.has('project'))
    return { indexes: [await openFeed(here.projectId)], lane: lane || here.lane }
  const { projectsChosen } = await import('./chosen-projects.ts')
  return { indexes: await projectsChosen(args, here), lane }
}
