import { codeOf, messageOf, tolerating } from '../config/errors.ts'
import { explain } from '../config/explain.ts'
import { printJson } from '../config/output.ts'
import type { Arguments } from './arguments.ts'

/** Unlike a refusal, a run that fails has spent and saved something, so a script needs its id. */
export function printFailedRun(args: Arguments, run: string, error: unknown): void {
  if (!args.has('json')) return
  const failure = { code: codeOf(error) ?? 'unexpected', message: explain(error) ?? messageOf(error) }
  // The reader or the terminal may have gone, which must not hide the cause.
  tolerating(['EPIPE', 'EIO'], () => printJson({ run, error: failure }))
}
