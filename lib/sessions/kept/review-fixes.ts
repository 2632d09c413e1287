// What a review keeps outside the cache, since it may be the only copy: uncommitted files as they were, and a patch.
import { rmSync, statSync } from 'node:fs'
import { statePath } from '../../config/paths.ts'
import { listFolder, readText, replaceFile } from '../../config/private-files.ts'
import { mainIdOf } from '../../store/aliases.ts'

const FOLDER = 'review-fixes'
const OWNER_FILE = '.project'
const COPIES_KEPT_MS = 30 * 86_400_000

export const keptPath = ({ id }: { id: string }, ...names: string[]): string =>
  statePath(FOLDER, id, ...names)

export const runsWithKeptFiles = (): string[] => listFolder(statePath(FOLDER))

export function keepFile(
  run: { id: string; place: { projectId: string } },
  name: string,
  text: string,
): void {
  replaceFile(keptPath(run, OWNER_FILE), run.place.projectId)
  replaceFile(keptPath(run, name), text, { durable: true })
}

/** Undefined for a run of 0.3.0. */
export function projectOfKeptFiles(id: string): string | undefined {
  const owner = readText(keptPath({ id }, OWNER_FILE))
  return owner && mainIdOf(owner)
}

export function eraseKeptFiles(id: string, ...names: string[]): void {
  rmSync(keptPath({ id }, ...names), { recursive: true, force: true })
}

/** A patch stays, since nothing else has its fixes. */
export function eraseOldCopies(now: number = Date.now()): void {
  for (const id of runsWithKeptFiles()) {
    const isOld = (...names: string[]): boolean =>
      now - (statSync(keptPath({ id }, ...names), { throwIfNoEntry: false })?.mtimeMs ?? now) > COPIES_KEPT_MS
    const names = listFolder(keptPath({ id })).filter((name) => name !== OWNER_FILE)
    const old = names.filter((name) => name.startsWith('before-') && isOld(name))
    for (const name of old) eraseKeptFiles(id, name)
    if (old.length > 0 && old.length === names.length) eraseKeptFiles(id)
  }
}
