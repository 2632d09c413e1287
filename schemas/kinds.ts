// Kept free of libraries, since every command asks this.
import type { AnyRecord } from './records.ts'
import type { SessionRecord } from './session-records.ts'

/** Whether it belongs on the sessions ref. */
export function isSessionRecord(record: AnyRecord): record is SessionRecord {
  return ['session', 'transcript', 'label', 'omission', 'edit', 'review'].includes(record.kind)
}
