/**
 * From Node 24, `process.exit` can wait for ever on a compiler's thread that waits for a garbage collection
 * (nodejs/node#64274). Running out of work is safe there, and V8's flags against it would cost 10 ms a start.
 * Earlier releases have no such threads by default, and it is their natural end that can hang (nodejs/node#54918).
 */
const MUST_RUN_OUT = Number.parseInt(process.versions.node) >= 24

/** If something is still open, this much idle time lets those threads finish. */
const SETTLING_MS = 20

/** Output is written synchronously, so nothing is lost by not waiting for timers and helper processes. */
export function exitSoon(status: number): void {
  if (!MUST_RUN_OUT) process.exit(status)
  process.exitCode = status
  setTimeout(() => process.exit(), SETTLING_MS).unref()
}
