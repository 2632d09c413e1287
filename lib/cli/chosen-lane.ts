import { openFeed } from '../feed/queries.ts'
import { namesOfLane } from '../project/former-names.ts'
import { placeOf } from '../project/place.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import type { Arguments } from './arguments.ts'
import { warnOfUnknownNames } from './nothing-listed.ts'

/** This worktree, unless `--lane`, `--project` or `--all` says otherwise. Without a lane's names, every one is meant. */
export async function laneChosen(args: Arguments): Promise<{ indexes: ProjectIndex[]; names?: string[] }> {
  args.refuseBoth('all', 'lane')
  const [here, lane] = [placeOf(process.cwd()), args.get('lane')?.trim()]
  const isHere = !args.has('all') && !args.has('project')
  const indexes = isHere
    ? [await openFeed(here.projectId)]
    : await (await import('./chosen-projects.ts')).projectsChosen(args, here)
  warnOfUnknownNames(args, indexes)
  if (lane) return { indexes, names: [lane] }
  return { indexes, names: isHere ? namesOfLane(here) : undefined }
}
