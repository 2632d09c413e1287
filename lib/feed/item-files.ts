import { basename } from 'node:path'
import type { AnyRecord, Item, SideFile } from '../../schemas/records.ts'
import { staysInside } from '../media/bundle-paths.ts'

/** The items whose files lie in this record's folder. */
export function itemsBeside(record: AnyRecord): Item[] {
  if (record.kind === 'correction') return record.files?.items ?? []
  return record.kind === 'post' ? record.items : []
}

/** The original name and place, unless a record from elsewhere holds one that could leave its folder. */
export function pathOf({ id, name, path = basename(name) }: Item): string {
  return staysInside(path) ? path : id
}

/** The item's own file, then its side files. */
export function filesOfItem(item: Item): [SideFile, ...SideFile[]] {
  const { entry, size, sha256, sideFiles = [] } = item
  return [{ path: pathOf(item), entry, size, sha256 }, ...sideFiles.filter(({ path }) => staysInside(path))]
}
