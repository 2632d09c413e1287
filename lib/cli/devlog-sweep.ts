import { print, printError, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { readConfig } from '../config/user-config.ts'
import { placeOf } from '../project/place.ts'
import { sweepTranscripts, type Swept } from '../sessions/kept/sweep.ts'
import type { Arguments } from './arguments.ts'
import { createProgress } from './progress.ts'

function describe({ sessions, lines, upToDate, off, unplaced }: Swept, all: boolean): string {
  const sentences = [
    sessions > 0 && `Kept ${counted(lines, 'new line')} of ${counted(sessions, 'session')}.`,
    upToDate > 0 && `${counted(upToDate, 'session')} had nothing new.`,
    off > 0 &&
      `Left out ${counted(off, 'transcript')}, since keeping is off ${all ? 'for their project' : 'here'}.`,
    unplaced > 0 && `Left out ${counted(unplaced, 'transcript')} whose folder is gone or not recorded.`,
  ].filter(Boolean)
  return (
    sentences.join(' ') || `Found no transcript${all ? '' : ' of this project. --all looks for the others'}.`
  )
}

export async function run(args: Arguments): Promise<number> {
  // A mistake in it is reported even when there is no transcript to keep.
  readConfig()
  const [all, quiet] = [args.has('all'), args.has('quiet')]
  const progress = createProgress()
  const swept = await sweepTranscripts(all ? undefined : placeOf(process.cwd()).projectId, (done, total) => {
    if (!quiet) progress.show(`Sweeping: ${done} of ${counted(total, 'transcript')}`)
  }).finally(() => progress.end())
  if (args.has('json')) printJson(swept)
  else if (!quiet) print(describe(swept, all))
  for (const { reason } of swept.unreadable)
    printError(`Could not read a transcript: ${oneLine(reason, 400)}`)
  return swept.unreadable.length > 0 ? 1 : 0
}
