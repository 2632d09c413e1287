// Deletes every object that no ref reaches, at once, beside live writers. `git gc --prune=now` would take theirs.
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { unlessMissing } from '../config/errors.ts'
import { storePath } from '../config/paths.ts'
import { removeFile } from '../config/private-files.ts'
import { filterPack, type MarkedPack } from './packs/filter-pack.ts'
import { packPath } from './packs/pack-file.ts'
import { OID_BYTES, PackIndex } from './packs/pack-index.ts'
import { reachableIds, type HeadStart } from './reachable.ts'
import { presentWritersDone, withoutWriters } from './writers.ts'

const UNLINKS_AT_ONCE = 2000

const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? []
const loosePath = (name: string): string => storePath('objects', name.slice(0, 2), name.slice(2))

/** A writer renames a new file over an object that it stores again, so this changes. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
  return stats && `${stats.ino} ${stats.ctimeNs}`
}

/** By id. What a killed writer left half-written is among them, under a name that no ref reaches. */
function listLoose(): Map<string, string | undefined> {
  const names = namesIn(storePath('objects'))
    .filter((folder) => folder.length === 2)
    .flatMap((folder) => namesIn(storePath('objects', folder)).map((name) => folder + name))
  return new Map(names.map((name) => [name, identityOf(loosePath(name))]))
}

function listPacks(): MarkedPack[] {
  return namesIn(packPath())
    .flatMap((file) => /^(pack-.+)\.idx$/.exec(file)?.[1] ?? [])
    .filter((name) => existsSync(packPath(`${name}.pack`)))
    .map((name) => {
      const index = new PackIndex(packPath(`${name}.idx`))
      return { name, index, kept: new Uint8Array(index.count) }
    })
}

/** A copy of each reachable object is marked in its pack, or taken off the list of loose ones. */
async function markReachable(
  packs: readonly MarkedPack[],
  loose: Map<string, unknown>,
  headStarts: readonly HeadStart[],
): Promise<void> {
  // Objects that are listed together lie in a few packs, so the one that held the last is tried first.
  const byLastUse = [...packs]
  const mark = (oids: Buffer, at: number): void => {
    for (let rank = 0; rank < byLastUse.length; rank++) {
      const pack = byLastUse[rank]
      const position = pack?.index.find(oids, at) ?? -1
      if (!pack || position < 0) continue
      pack.kept[position] = 1
      for (; rank > 0; rank--) byLastUse[rank] = byLastUse[rank - 1] ?? pack
      byLastUse[0] = pack
      return
    }
    loose.delete(oids.toString('hex', at, at + OID_BYTES))
  }
  for await (const oids of reachableIds(headStarts))
    for (let at = 0; at < oids.length; at += OID_BYTES) mark(oids, at)
}

/** A second copy of an object that stays is no reason to write a pack anew, unless it holds nothing else. */
function hasWhatGoes({ index, kept }: MarkedPack, packs: readonly MarkedPack[]): boolean {
  const stays = (oid: Buffer): boolean => packs.some((other) => other.kept[other.index.find(oid, 0)])
  return !kept.includes(1) || kept.some((isMarked, position) => !isMarked && !stays(index.oidAt(position)))
}

/** Call it under the store's lock. It keeps no state, so after a kill it is simply run again. */
export async function sweep(headStarts: readonly HeadStart[]): Promise<void> {
  const [packs, loose, files] = [listPacks(), listLoose(), namesIn(packPath())]
  await presentWritersDone()
  await markReachable(packs, loose, headStarts)

  // These name objects, and git trusts them.
  for (const name of ['info/commit-graph', 'info/commit-graphs', 'info/packs', 'pack/multi-pack-index'])
    rmSync(storePath('objects', name), { recursive: true, force: true })
  const staying = new Set<string | undefined>()
  for (const pack of packs) {
    staying.add(hasWhatGoes(pack, packs) ? await filterPack(pack) : pack.name)
    if (!staying.has(pack.name))
      for (const kind of ['idx', 'pack']) removeFile(packPath(`${pack.name}.${kind}`))
  }
  // Side files, and what an interrupted fetch or repack left.
  for (const file of files)
    if (!staying.has(file.split('.')[0])) rmSync(packPath(file), { recursive: true, force: true })

  for (const unreached = [...loose]; unreached.length > 0;) {
    const batch = unreached.splice(-UNLINKS_AT_ONCE)
    await withoutWriters(() => {
      for (const [name, identity] of batch)
        if (identityOf(loosePath(name)) === identity) removeFile(loosePath(name))
    })
  }
}
