// From a session's lines to a trajectory that can be given to others.
import { homedir } from 'node:os'
import type { Trajectory } from '../../../schemas/atif.ts'
import type { Label } from '../../../schemas/session-records.ts'
import { labelled } from './label.ts'
import { emptyTally, type Tally } from '../model/events.ts'
import type { SessionSource } from '../model/source.ts'
import { asText, isFields } from '../read/fields.ts'
import { readSession } from '../read/read-session.ts'
import { redacted } from '../sources/redacted.ts'
import { buildTrajectory } from './trajectory.ts'
import { createNameRemover, createOwnerRemover, userNamesIn } from './user-names.ts'

export interface Exportable {
  source: SessionSource
  /** Stands in when the lines name no session. */
  id: string
  label?: Label
}

/** A tool's input can be nested deeper than JSON can be written, or read back. */
const MAX_DEPTH = 100

/** Keys too, since a path can be one. */
export function mapStrings(value: unknown, change: (text: string) => string, depth = 0): unknown {
  if (typeof value === 'string') return change(value)
  if (depth > MAX_DEPTH) return '[nested too deeply]'
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, depth + 1))
  if (!isFields(value)) return value
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  return Object.fromEntries(entries.map(([key, item]) => [change(key), mapStrings(item, change, depth + 1)]))
}

export function anonymous(trajectory: Trajectory): Trajectory {
  const names = new Set<string>()
  const tidied = mapStrings(trajectory, (text) => {
    for (const name of userNamesIn(text)) names.add(name)
    return text.toWellFormed()
  })
  const withoutNames = createNameRemover(names, homedir())
  const withoutOwner = createOwnerRemover(asText(trajectory.extra?.cwd) ?? '')
  return mapStrings(tidied, (text) => withoutOwner(withoutNames(text))) as Trajectory
}

/** Without a trajectory when the lines hold no conversation. */
export async function exportSession(
  { source, id, label }: Exportable,
  secrets?: readonly string[],
): Promise<{ trajectory?: Trajectory; tally: Tally }> {
  const tally = emptyTally()
  const trajectory = await buildTrajectory(readSession(redacted(source, secrets), { tally }), id)
  if (!trajectory) return { tally }
  trajectory.extra = {
    ...trajectory.extra,
    broken_lines: tally.broken,
    unknown_records: tally.unknown,
  }
  return { trajectory: anonymous(labelled(trajectory, label)), tally }
}
