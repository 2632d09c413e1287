import { ID_PREFIX } from '../../../schemas/ids.ts'
import { nameFor } from '../../config/digest.ts'
import { isEmptied, type Commit } from '../commits.ts'
import { folderFinder, type Folder } from '../difference.ts'
import { RECORD_FILE } from '../layout.ts'
import { readTree } from '../read-object.ts'

/** By record id: all of it, or those of its files whose names have these digests. */
export type Doomed = Map<string, 'whole' | Set<string>>

export function isTombstone(id: string | undefined): boolean {
  return id?.startsWith(`${ID_PREFIX.removal}_`) ?? false
}

export function isDoomedFile(name: string, digests: ReadonlySet<string>): boolean {
  return name !== RECORD_FILE && digests.has(nameFor(name))
}

/** The doomed records of which a ref still holds something, each with its folder if the tip has that. */
export async function heldBy(
  ref: string,
  line: readonly Commit[],
  doomed: Doomed,
): Promise<Map<string, Folder | undefined>> {
  const held = new Map<string, Folder | undefined>()
  for (const commit of line) {
    if (commit.record && doomed.get(commit.record) === 'whole' && !isEmptied(commit))
      held.set(commit.record, undefined)
  }
  const find = folderFinder(ref, line.at(-1)?.oid)
  for (const [id, part] of doomed) {
    const folder = await find(id)
    if (!folder) continue
    if (
      part === 'whole' ||
      [...(await readTree(folder.tree)).keys()].some((name) => isDoomedFile(name, part))
    )
      held.set(id, folder)
  }
  return held
}
