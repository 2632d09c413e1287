import { print, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { placeOf, switchHooks } from '../project/place.ts'
import type { Arguments } from './arguments.ts'

export function run(args: Arguments): void {
  const { command } = args
  const place = placeOf(process.cwd())
  switchHooks(place, command === 'on')
  if (args.has('json'))
    return printJson({ project: place.project, projectId: place.projectId, hooks: command })
  const sequel =
    command === 'on'
      ? 'A session that began while they were off needs a restart.'
      : 'Nothing was deleted; "dailies on" undoes this.'
  print(`Hooks are ${command} for ${oneLine(place.project)}, in all its worktrees. ${sequel}`)
}
