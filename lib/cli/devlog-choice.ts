import type { Choice } from '../devlog/summary/gather.ts'
import { openSources, type Source } from '../devlog/summary/sources.ts'
import type { Place } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { projectsChosen } from './chosen-projects.ts'
import { warnOfUnknownNames } from './nothing-listed.ts'
import { periodOf } from './period.ts'

/** The period and the issue that the devlog's reading commands are asked for. */
export function choiceOf(args: Arguments, usualDays?: number): Choice {
  const issue = args.get('issue')?.trim()
  if (issue === '') throw args.misuse('--issue needs a key, such as GAME-12')
  return { ...periodOf(args, usualDays), issue }
}

async function sourcesOf(args: Arguments, here: Place): Promise<Source[]> {
  if (!args.has('project')) return openSources(here, args.has('all'))
  const [chosen] = await projectsChosen(args, here)
  return (await openSources(here, true)).filter(({ feed }) => feed.project === chosen?.project)
}

export async function sourcesChosen(args: Arguments, here: Place): Promise<Source[]> {
  const sources = await sourcesOf(args, here)
  warnOfUnknownNames(
    args,
    sources.map(({ feed }) => feed),
  )
  return sources
}
