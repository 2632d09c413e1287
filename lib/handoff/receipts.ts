// Feedback that was written out to an agent is noted here at once, and committed later, off the agent's time.
import { startInBackground } from '../config/background.ts'
import { statePath } from '../config/paths.ts'
import { listFolder, readJson, replaceFile, uniqueName } from '../config/private-files.ts'
import { inSandbox } from '../config/settings.ts'
import { runningWatcher } from '../config/watcher-note.ts'

export type Route = 'wait' | 'watch' | 'wake' | 'prompt' | 'tool' | 'stop' | 'session-start' | 'withdrawn'

export interface Handover {
  projectId: string
  post: string
  feedback: string[]
  route: Route
  takenBy?: string
}

export function handoversPath(...names: string[]): string {
  return statePath('handovers', ...names)
}

export function noteHandover(handover: Handover): void {
  replaceFile(handoversPath(uniqueName()), JSON.stringify(handover))
}

/** Read this before the index: a note leaves here only once its receipt is committed. */
export function handedOverIds(): Set<string> {
  return new Set(
    listFolder(handoversPath()).flatMap((name) => readJson<Handover>(handoversPath(name))?.feedback ?? []),
  )
}

/** A running watcher commits them by itself. A sandbox would kill the process, so there they wait for one. */
export function commitReceiptsSoon(): void {
  if (listFolder(handoversPath()).length > 0 && !inSandbox() && !runningWatcher())
    startInBackground('receipts')
}
