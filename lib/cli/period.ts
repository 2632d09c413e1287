import { DAY_MS } from '../config/durations.ts'
import { parsePeriod, type Period } from '../config/times.ts'
import type { Arguments } from './arguments.ts'

/** What `--since` and `--until` choose. Without `--since`, it is `usualDays` long. */
export function periodOf(args: Arguments, usualDays = Infinity, now?: number): Period {
  return parsePeriod({ since: args.get('since'), until: args.get('until') }, usualDays * DAY_MS, now)
}
