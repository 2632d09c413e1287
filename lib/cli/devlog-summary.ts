import { print, printJson } from '../config/output.ts'
import { gatherSummary } from '../devlog/summary/gather.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { choiceOf, sourcesChosen } from './devlog-choice.ts'

const USUAL_DAYS = 7

export async function run(args: Arguments): Promise<void> {
  const choice = choiceOf(args, USUAL_DAYS)
  const summary = gatherSummary(await sourcesChosen(args, placeOf(process.cwd())), choice)
  if (args.has('json')) printJson(summary)
  else print((await import('../devlog/summary/markdown.ts')).summaryMarkdown(summary))
}
