import { join } from 'node:path'
import { print, printError, printJson } from '../config/output.ts'
import { counted, oneLine, spelledOut } from '../config/plain-text.ts'
import { exportDevlog } from '../devlog/export/export-devlog.ts'
import { placeOf } from '../project/place.ts'
import { createScrubber } from '../site/export/anonymous.ts'
import type { Arguments } from './arguments.ts'
import { choiceOf, sourcesChosen } from './devlog-choice.ts'

export async function run(args: Arguments): Promise<void> {
  const [folder, here] = [args.folder(), placeOf(process.cwd())]
  const choice = {
    ...choiceOf(args),
    withDecisions: args.has('decisions'),
    withoutPaths: createScrubber(here.root),
  }
  const exported = await exportDevlog(folder, await sourcesChosen(args, here), choice)
  const { page, entries, files, pruned, left } = exported
  for (const name of pruned)
    printError(`dailies: ${oneLine(name)} is no longer kept, so the page only names it.`)
  for (const path of left)
    printError(
      `dailies: ${spelledOut(join(folder, path))} is no longer in the devlog. It was changed here, so it stays.`,
    )
  if (args.has('json')) printJson({ folder, ...exported })
  else print(`Exported ${counted(entries, 'entry')} and ${counted(files, 'file')}: ${spelledOut(page)}`)
}
