import { print, printJson } from '../config/output.ts'
import { gatherSummary } from '../devlog/summary/gather.ts'
import { openSources } from '../devlog/summary/sources.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { choiceOf } from './devlog-choice.ts'

const USUAL_DAYS = 7

export async function run(args: Arguments): Promise<void> {
  const choice = choiceOf(args, USUAL_DAYS)
  const summary = gatherSummary(await openSources(placeOf(process.cwd()), args.has('all')), choice)
  if (args.has('json')) printJson(summary)
  else print((await import('../devlog/summary/markdown.ts')).summaryMarkdown(summary))
}
