// From the paths that were named to the things that a post shows.
import { realpathSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { LIMITS } from '../../schemas/limits.ts'
import { messageOf, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { isFolder } from '../config/private-files.ts'
import { probe, type Probe } from './probe.ts'
import { withSourceFile } from './source-file.ts'

export interface Source extends Probe {
  name: string
  /** Its folder's real path, with its own name. */
  path: string
  /** What `source` in the record names, if that is not the file. */
  origin?: string
  sideFiles: string[]
  fps?: number
}

export interface Gathering {
  projectRoot: string
  /** Numbered pictures become clips at this rate. */
  fps?: number
  leaveOut(path: string, why: string): void
}

const REFERRING: Record<string, string> = {
  'text/html': '.html',
  'model/gltf+json': '.gltf',
  'model/gltf-binary': '.glb',
  'model/obj': '.obj',
}

/** "frame2" before "frame10", without `Intl`. */
export function inNaturalOrder(paths: Iterable<string>): string[] {
  const keyed = Array.from(paths, (path) => ({
    path,
    key: path.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0')),
  }))
  return keyed.toSorted((a, b) => (a.key < b.key ? -1 : 1)).map(({ path }) => path)
}

async function plainSource(typed: string, name: string): Promise<Source> {
  const type = await withSourceFile(typed, LIMITS.fileBytes, (descriptor, size) =>
    probe(basename(typed), descriptor, size),
  )
  return { ...type, name, path: join(realpathSync.native(dirname(typed)), basename(typed)), sideFiles: [] }
}

async function withSideFiles(source: Source, gathering: Gathering): Promise<Source> {
  const format = REFERRING[source.mime] ?? /\.(?:md|markdown)$/i.exec(source.name)?.[0]
  if (!format) return source
  const { Companions } = await import('./companions.ts')
  const companions = new Companions(dirname(source.path), gathering.projectRoot, (path, why) =>
    gathering.leaveOut(path, why),
  )
  companions.addReferencesOf(source.path, `file${format}`)
  return { ...source, sideFiles: [...companions.files] }
}

async function sourcesInFolder(typed: string, gathering: Gathering): Promise<Source[]> {
  const { Companions } = await import('./companions.ts')
  const folder = realpathSync.native(typed)
  const companions = new Companions(folder, gathering.projectRoot, (path, why) =>
    gathering.leaveOut(path, why),
  )
  try {
    companions.addFolder()
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError('bad-file', `Cannot read all of ${oneLine(typed, 300)}: ${messageOf(error)}.`)
  }
  const page = join(folder, 'index.html')
  if (companions.files.has(page)) {
    companions.addReferencesOf(page, page)
    companions.files.delete(page)
    return [
      { ...(await plainSource(page, `${basename(folder)}/index.html`)), sideFiles: [...companions.files] },
    ]
  }
  if (companions.files.size === 0)
    throw new UserError('bad-file', `The folder ${oneLine(typed, 300)} has no files to show. Check the path.`)

  const sources = []
  for (const path of inNaturalOrder(companions.files))
    sources.push(await withSideFiles(await plainSource(path, relative(folder, path)), gathering))
  // A model's buffers and textures are part of the model.
  const parts = new Set(sources.flatMap(({ kind, sideFiles }) => (kind === 'model' ? sideFiles : [])))
  return sources.filter(({ path }) => !parts.has(path))
}

function clipOf([first, ...rest]: [Source, ...Source[]], fps: number): Source {
  const last = /(\d+)\D*$/.exec(rest.at(-1)?.name ?? '')?.[1]
  const name = first.name.replace(/(\d+)(\D*)$/, `[$1-${last}]$2`)
  const origin = first.path.replace(/\d+(\D*)$/, '#$1')
  return { ...first, kind: 'frames', name, origin, fps, sideFiles: rest.map(({ path }) => path) }
}

/** Joins pictures whose paths differ only in their last number. */
function joinFrames(sources: readonly Source[], fps: number): Source[] {
  const runs = new Map<unknown, Map<string, Source>>()
  for (const source of sources) {
    const numbered = source.kind === 'image' && /\d[^/\d]*$/.test(source.path)
    const run = numbered ? source.path.replace(/\d+(\D*)$/, '\0$1') : source
    runs.set(run, (runs.get(run) ?? new Map<string, Source>()).set(source.path, source))
  }
  return [...runs.values()].flatMap((run) => {
    const [first, ...rest] = inNaturalOrder(run.keys()).flatMap((path) => run.get(path) ?? [])
    return first && rest.length > 0 ? [clipOf([first, ...rest], fps)] : (first ?? [])
  })
}

/** Reads no more than it must to decide, and stores nothing. */
export async function gatherSources(paths: readonly string[], gathering: Gathering): Promise<Source[]> {
  const sources: Source[][] = []
  for (const typed of paths) {
    sources.push(
      isFolder(typed)
        ? await sourcesInFolder(typed, gathering)
        : [await withSideFiles(await plainSource(typed, basename(typed)), gathering)],
    )
  }
  return gathering.fps ? joinFrames(sources.flat(), gathering.fps) : sources.flat()
}
