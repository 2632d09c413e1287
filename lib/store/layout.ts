import { timeOf } from '../../schemas/ids.ts'
import { remembering } from '../config/remembering.ts'

export const RECORD_FILE = 'record.md'

/** Year, month, day and hour (UTC), then the record's own folder. */
export const HOUR_DEPTH = 4

/** Hosts refuse large blobs, and a Range request then costs one chunk. */
export const CHUNK_BYTES = 8 * 1024 * 1024

/** Far above any object of ours. A larger one came from elsewhere, and is never held in memory. */
export const MAX_OBJECT_BYTES = 64 * 1024 * 1024

const MAX_NAME_LENGTH = 200

// git refuses .git and its like, also behind invisible characters and as Windows' short names.
// oxlint-disable-next-line no-control-regex
const UNSAFE = /^\.|^$|[\x00-\x1f\x7f-\x9f/\\:\u200c-\u200f\u202a-\u202e\u2066-\u206f\ufeff]|~(?=\d)/g

const HOUR_MS = 3_600_000

const namesOfHour = remembering((hour: number): readonly string[] => {
  const time = new Date(hour * HOUR_MS)
  const parts = [time.getUTCFullYear(), time.getUTCMonth() + 1, time.getUTCDate(), time.getUTCHours()]
  return parts.map((part) => String(part).padStart(2, '0'))
})

export function hourOf(id: string): readonly string[] {
  return namesOfHour(Math.floor(timeOf(id) / HOUR_MS))
}

/** Gives each file of one record a name that git accepts, that stays in its folder, and that is its own. */
export function entryNamer(): (fileName: string) => string {
  const taken = new Set([RECORD_FILE])
  const copies = new Map<string, number>()
  return (fileName) => {
    const safe = fileName.slice(-MAX_NAME_LENGTH).toWellFormed().replace(UNSAFE, '_')
    let name = safe
    while (taken.has(name.toLowerCase())) {
      copies.set(safe, (copies.get(safe) ?? 1) + 1)
      name = `${copies.get(safe)}-${safe}`
    }
    taken.add(name.toLowerCase())
    return name
  }
}
