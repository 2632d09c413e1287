import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { findProject } from '../feed/find.ts'
import { openAllFeeds, openFeed } from '../feed/queries.ts'
import type { Place } from '../project/place.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import type { Arguments } from './arguments.ts'

/** The id of the project that has this name or id. */
export async function projectNamed(name: string, here: Place): Promise<string> {
  const project = name === here.project ? here : await findProject(name)
  if (project) return project.projectId
  throw new UserError('not-found', `There is no project "${oneLine(name)}". "dailies status" names them.`)
}

/** This project, unless `--all` or `--project` says otherwise. */
export async function projectsChosen(args: Arguments, here: Place): Promise<ProjectIndex[]> {
  args.refuseBoth('all', 'project')
  if (args.has('all')) return openAllFeeds()
  return [await openFeed(await projectNamed(args.get('project') ?? here.project, here))]
}
