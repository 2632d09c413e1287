// Packing. Loose, a post takes about 35 times the disk that it does in a pack.
import { statSync } from 'node:fs'
import { unlessMissing } from '../config/errors.ts'
import { storePath } from '../config/paths.ts'
import { listFolder } from '../config/private-files.ts'
import { runGit } from '../store/git.ts'
import { withStoreLock } from '../store/store-lock.ts'
import { settle } from './settle.ts'

/** Counted as git does, in a sample of the 256 folders. That is about 250 posts. */
const MAX_LOOSE_OBJECTS = 2048
const SAMPLED_FOLDERS = ['17', '5a', 'a5', 'e8']
const MAX_SMALL_PACKS = 24
/** A pack of this size is never merged again, and none is made much larger, so that a removal copies little. */
const LARGE_PACK_BYTES = 64 * 1024 * 1024
const REPACK = [
  '-c',
  'pack.threads=1',
  'repack',
  '-d',
  '-q',
  '-n',
  '--no-write-bitmap-index',
  '--max-pack-size=256m',
]

function hasManyLoose(): boolean {
  const sample = SAMPLED_FOLDERS.flatMap((folder) => listFolder(storePath('objects', folder))).length
  return (sample * 256) / SAMPLED_FOLDERS.length > MAX_LOOSE_OBJECTS
}

function packsBySize(): { small: string[]; large: string[] } {
  const packs = listFolder(storePath('objects', 'pack')).filter((name) => name.endsWith('.pack'))
  const large = packs.filter(
    (name) =>
      (unlessMissing(() => statSync(storePath('objects', 'pack', name)).size) ?? 0) >= LARGE_PACK_BYTES,
  )
  return { small: packs.filter((name) => !large.includes(name)), large }
}

export function packingIsDue(): boolean {
  return hasManyLoose() || packsBySize().small.length > MAX_SMALL_PACKS
}

/** Finishes removals, and packs if that is due. Packing deletes no object, so it is safe beside writers. */
export function keepUp(): Promise<void> {
  return withStoreLock(async () => {
    await settle()
    if (hasManyLoose()) await runGit(REPACK, { writes: true })
    const { small, large } = packsBySize()
    // Loose objects that are still there are a dead writer's, which only this kind of repack takes.
    if (small.length > MAX_SMALL_PACKS || hasManyLoose())
      await runGit([...REPACK, '-a', '--keep-unreachable', ...large.map((name) => `--keep-pack=${name}`)], {
        writes: true,
      })
  })
}
