// Whether a project's transcripts are kept. No command changes the setting, so a pause is noted when it is first met,
// and the config file's own times say when it began and ended.
import { statSync, type Stats } from 'node:fs'
import { configPath, statePath } from '../../config/paths.ts'
import { createFile, readJson, removeFile } from '../../config/private-files.ts'
import { settingsFor } from '../../config/user-config.ts'
import { hooksAreOff, notePause, type Place } from '../../project/place.ts'
import { idsOfProject } from '../../store/aliases.ts'

interface OpenPause {
  from: number
  noticedAt: number
}

const openPausePath = (id: string): string => statePath('not-keeping', id)
const configTimes = (): Partial<Stats> => statSync(configPath(), { throwIfNoEntry: false }) ?? {}

function beginPause(id: string): void {
  if (readJson(openPausePath(id))) return
  const noticedAt = Date.now()
  const from = Math.min(configTimes().mtimeMs ?? noticedAt, noticedAt)
  createFile(openPausePath(id), JSON.stringify({ from, noticedAt } satisfies OpenPause), { durable: true })
}

function endPause(id: string): void {
  const pause = readJson<OpenPause>(openPausePath(id))
  if (!pause) return
  // A file that was deleted, or swapped for an older one, does not say when.
  const { ctimeMs: changedAt = 0 } = configTimes()
  notePause(id, [pause.from, changedAt > pause.noticedAt ? changedAt : Date.now()])
  removeFile(openPausePath(id))
}

/** Ask before reading `pausesOf`, which this brings up to date. */
export function keepsTranscripts(place: Place): boolean {
  const isWanted = settingsFor(place).keepTranscripts !== false
  if (isWanted) for (const id of idsOfProject(place.projectId)) endPause(id)
  else beginPause(place.projectId)
  return isWanted && !hooksAreOff(place)
}
