// How far the recording hook has judged a live session, so that Stop reads only the rest.
import { rmSync } from 'node:fs'
import { statePath } from '../../config/paths.ts'
import { listFolder, readJson, replaceFile } from '../../config/private-files.ts'
import { VERSION } from '../../config/version.ts'
import { sessionPath } from '../../handoff/sessions.ts'
import type { JudgeState } from '../judge/state.ts'
import type { Position } from './latest-events.ts'

const FILE = 'claims-bookmark.json'

export interface Bookmark extends Position {
  /** From redacted lines. */
  judge: JudgeState
  /** Judging began with the session's first line. */
  isWhole: boolean
  /** Redaction changed what the judge saw of a run, so its verdicts could differ from those on the transcript. */
  isAltered: boolean
}

const purgeNotePath = (): string => statePath('purged-at.json')

/** The client's own files still hold what a purge took, so no bookmark is made from lines before this time. */
export function lastPurge(): string | undefined {
  return readJson<string>(purgeNotePath())
}

export function readBookmark(session: string): Bookmark | undefined {
  const saved = readJson<Bookmark & { version: string }>(sessionPath(session, FILE))
  return saved?.version === VERSION ? saved : undefined
}

export function dropBookmark(session: string): void {
  rmSync(sessionPath(session, FILE), { force: true })
}

/** `purge` is the last one from before anything was read. */
export function writeBookmark(session: string, bookmark: Bookmark, purge: string | undefined): void {
  replaceFile(sessionPath(session, FILE), JSON.stringify({ ...bookmark, version: VERSION }))
  if (lastPurge() !== purge) dropBookmark(session)
}

/** They quote commands and their output, which may hold what is being removed. */
export function eraseBookmarks(): void {
  replaceFile(purgeNotePath(), JSON.stringify(new Date()))
  for (const folder of listFolder(statePath('sessions')))
    rmSync(statePath('sessions', folder, FILE), { force: true })
}
