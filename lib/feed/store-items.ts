import { basename, dirname, relative } from 'node:path'
import { LIMITS } from '../../schemas/limits.ts'
import type { Item, SideFile } from '../../schemas/records.ts'
import { withSourceFile } from '../media/source-file.ts'
import type { Source } from '../media/sources.ts'
import { newId } from '../store/append.ts'
import { entryNamer } from '../store/layout.ts'
import type { Tree } from '../store/read-object.ts'
import { ensureStore } from '../store/repository.ts'
import { writeFile } from '../store/write-file.ts'

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0] ?? '/')
  for (const path of paths) while (folder !== '/' && !path.startsWith(`${folder}/`)) folder = dirname(folder)
  return folder
}

/** What a file's versions go by: its path within the project, or else its whole path. */
export function versionedPath(
  { path, origin = path }: Pick<Source, 'path' | 'origin'>,
  projectRoot: string,
): string {
  const inProject = relative(projectRoot, origin)
  return inProject.startsWith('../') ? origin : inProject
}

/** Writes the files' objects. `files` goes beside the record that lists the items. */
export async function storeItems(
  sources: readonly Source[],
  projectRoot: string,
  series: readonly Pick<Item, 'series' | 'ownSeries'>[],
): Promise<{ items: Map<Source, Item>; files: Tree }> {
  ensureStore()
  const files: Tree = new Map()
  const nameEntry = entryNamer()
  const store = async (path: string): Promise<Omit<SideFile, 'path'>> => {
    const { entry: object, sha256, size } = await withSourceFile(path, LIMITS.fileBytes, writeFile)
    const entry = nameEntry(basename(path))
    files.set(entry, object)
    return { entry, sha256, size }
  }

  const items = new Map<Source, Item>()
  for (const [position, source] of sources.entries()) {
    const { path, origin = path, sideFiles: others, name, ...type } = source
    const inProject = relative(projectRoot, origin)
    const item: Item = {
      id: newId('item'),
      name,
      source: inProject.startsWith('../') ? undefined : inProject,
      ...(await store(path)),
      ...type,
      ...series[position],
    }
    if (others.length > 0) {
      const top = commonFolder([path, ...others])
      item.path = relative(top, path)
      item.sideFiles = []
      for (const other of others) item.sideFiles.push({ path: relative(top, other), ...(await store(other)) })
    }
    items.set(source, item)
  }
  return { items, files }
}
