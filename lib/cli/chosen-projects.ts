import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { findProject } from '../feed/find.ts'
import { openAllFeeds, openFeed } from '../feed/queries.ts'
import type { Place } from '../project/place.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import type { Arguments } from './arguments.ts'

/** This project, unless `--all` or `--project` says otherwise. */
export async function projectsChosen(args: Arguments, here: Place): Promise<ProjectIndex[]> {
  const name = args.get('project')
  if (args.has('all')) {
    if (name !== undefined) throw args.misuse('Give --all or --project, not both')
    return openAllFeeds()
  }
  const project = name === undefined || name === here.project ? here : await findProject(name)
  if (!project)
    throw new UserError(
      'not-found',
      `There is no project "${oneLine(name ?? '')}". "dailies list --all" names them.`,
    )
  return [await openFeed(project.projectId)]
}
