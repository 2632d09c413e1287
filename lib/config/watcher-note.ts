// What the watcher leaves on disk, so that nobody needs a connection to learn about it.
import { existsSync } from 'node:fs'
import { statePath } from './paths.ts'
import { readJson, removeFile, replaceFile } from './private-files.ts'
import { livenessOf, type ProcessMark } from './processes.ts'

export interface WatcherNote {
  process: ProcessMark
  version: string
  host: string
  port: number
  tabs: number
  /** Until then, a tab that just lost its connection may be coming back. */
  tabExpectedUntil: number
}

/** Outlives the watcher, so that the next one can take the same port. */
export function lastWatcherNote(): WatcherNote | undefined {
  return readJson(statePath('watcher.json'))
}

export function writeWatcherNote(note: WatcherNote): void {
  replaceFile(statePath('watcher.json'), JSON.stringify(note))
}

/** hooks/run.sh reads this file. One that names a dead process means that the watcher did not leave by choice. */
export function announceWatcher(): void {
  replaceFile(statePath('watcher.pid'), `${process.pid}\n`)
}

export function withdrawWatcher(): void {
  removeFile(statePath('watcher.pid'))
}

export function watcherShouldRun(): boolean {
  return existsSync(statePath('watcher.pid'))
}

export function runningWatcher(): WatcherNote | undefined {
  const note = watcherShouldRun() ? lastWatcherNote() : undefined
  return note && livenessOf(note.process) === 'alive' ? note : undefined
}
