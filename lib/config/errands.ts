// Starting the store's background work. Kept apart from the work itself, since every command loads this.
import { startInBackground } from './background.ts'
import { statePath } from './paths.ts'
import { listFolder } from './private-files.ts'
import { inSandbox, syncIntervalMs } from './settings.ts'
import { runningWatcher } from './watcher-note.ts'

/** A file for each remote. hooks/run.sh looks here too. */
export function remoteStatesPath(...names: string[]): string {
  return statePath('sync', 'remotes', ...names)
}

/** Holds something from just before a tombstone is written until its purge is done. */
export function removingPath(...names: string[]): string {
  return statePath('removing', ...names)
}

/** While this is among them, refs may have moved and their old objects may still be on disk. */
export const SWEEP_OWED = 'sweep-owed'

export function removalIsUnfinished(): boolean {
  return listFolder(removingPath()).length > 0
}

export function syncsByItself(): boolean {
  return listFolder(remoteStatesPath()).length > 0 && !inSandbox() && syncIntervalMs() !== undefined
}

/** A running watcher syncs after each commit and at each interval. */
export function syncUnlessWatched(): void {
  if (syncsByItself() && !runningWatcher()) startInBackground('sync')
}

export function finishRemovalSoon(): void {
  if (removalIsUnfinished() && !inSandbox()) startInBackground('upkeep')
}
