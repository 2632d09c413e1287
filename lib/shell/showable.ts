import { realpathSync } from 'node:fs'
import { basename, isAbsolute, resolve, sep } from 'node:path'
import { codeOf } from '../config/errors.ts'
import { pathWithin, readStart, spellingsOf } from './files.ts'
import { hasSecretName, holdsCredential, holdsPrivateKey, isHiddenData } from './secrets.ts'

export interface Places {
  projectRoots: string[]
  tempDirs: string[]
  home: string
  dataHome: string
}

const SNIFFED_BYTES = 4096

/** Whether a file may be posted without asking the user: it is project or temporary work, and no secret. */
export function isShowable(path: string, places: Places): boolean {
  if (!isAbsolute(path)) return false
  try {
    const real = realpathSync.native(path)
    if (!isOrdinaryWork(path, real, places)) return false
    const start = readStart(real, SNIFFED_BYTES)
    return start !== undefined && !holdsPrivateKey(start) && !holdsCredential(start)
  } catch (error) {
    // Missing, unreadable, a link loop or a name too long: the client asks as usual.
    if (codeOf(error)) return false
    throw error
  }
}

function isOrdinaryWork(given: string, real: string, places: Places): boolean {
  const normalised = resolve(given)
  if (hasSecretName(given) || hasSecretName(real)) return false
  if (contains(places.dataHome, real) || contains(places.dataHome, normalised)) return false
  const realInRoot = pathInRoot(real, places)
  if (realInRoot === undefined || isHiddenData(realInRoot)) return false
  return !isHiddenData(pathInRoot(normalised, places) ?? basename(normalised))
}

/** Measured from the innermost root, so that a worktree under `.claude/` does not count as hidden. */
function pathInRoot(path: string, { projectRoots, tempDirs, home }: Places): string | undefined {
  const homes = spellingsOf(home)
  const holdsHome = (folder: string): boolean => homes.some((spelling) => contains(folder, spelling))
  const isInHome = contains(home, path)
  const roots = [
    ...projectRoots.filter((root) => !holdsHome(root)),
    ...tempDirs.filter((folder) => !(isInHome && holdsHome(folder))),
  ]
  return roots
    .filter((root) => isAbsolute(root))
    .flatMap(spellingsOf)
    .filter((root) => root !== sep)
    .flatMap((root) => pathWithin(root, path) ?? [])
    .sort((a, b) => a.length - b.length)[0]
}

function contains(folder: string, path: string): boolean {
  return spellingsOf(folder).some((spelling) => pathWithin(spelling, path) !== undefined)
}
