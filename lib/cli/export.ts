import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { print, printError, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { placeOf } from '../project/place.ts'
import { exportSite } from '../site/export/export-site.ts'
import type { Arguments } from './arguments.ts'
import { warnOfUnknownNames } from './nothing-listed.ts'
import { periodOf } from './period.ts'
import { projectsChosen } from './chosen-projects.ts'

export async function run(args: Arguments): Promise<void> {
  const folder = args.folder()
  const period = periodOf(args)
  const here = placeOf(process.cwd())
  const choice = {
    ...period,
    indexes: await projectsChosen(args, here),
    issue: args.get('issue'),
    lane: args.get('lane'),
  }
  warnOfUnknownNames(args, choice.indexes)
  const { posts, problems } = await exportSite(folder, choice, here.root)
  for (const problem of problems)
    printError(`dailies: Exported without a conversion: ${oneLine(problem, 300)}`)
  const url = pathToFileURL(join(folder, 'index.html')).href
  if (args.has('json')) printJson({ folder, url, posts })
  else print(`Exported ${counted(posts, 'post')}. Open ${url}, or put the folder on any static host.`)
}
