// model-viewer says only that a load failed, and nothing at all of a missing texture. This finds out first.
import type { SiteItem } from '../../../schemas/site.ts'
import { sideFileUrl } from '../addresses.ts'
import { fault, reasonOf } from '../problem.ts'
import { exists, readBytes } from '../request.ts'

const GLB_JSON_START = 20

interface Gltf {
  asset?: { version?: string }
  meshes?: unknown[]
  buffers?: { uri?: string }[]
  images?: { uri?: string }[]
}

async function readGlbJson({ url, size }: SiteItem): Promise<ArrayBuffer> {
  const header = new DataView(await readBytes(url, GLB_JSON_START))
  const isWhole = header.byteLength === GLB_JSON_START && header.getUint32(8, true) <= size
  if (!isWhole) throw fault((words) => words.model())
  return (await readBytes(url, GLB_JSON_START + header.getUint32(12, true))).slice(GLB_JSON_START)
}

async function readGltf(item: SiteItem): Promise<Gltf | null> {
  const json = await (item.mime === 'model/gltf-binary' ? readGlbJson(item) : readBytes(item.url))
  try {
    return JSON.parse(new TextDecoder().decode(json)) as Gltf | null
  } catch (error) {
    throw fault((words) => words.model(reasonOf(error)))
  }
}

async function missingAmong(item: SiteItem, parts: Gltf['buffers'] = []): Promise<string[]> {
  const references = new Set(parts.flatMap(({ uri }) => (uri && !uri.startsWith('data:') ? [uri] : [])))
  const missing = [...references].map(async (reference) => {
    const url = sideFileUrl(item, reference)
    return url && (await exists(url)) ? [] : [reference]
  })
  return (await Promise.all(missing)).flat()
}

/** Rejects if the model cannot be drawn. Gives the textures that it will have to do without. */
export async function inspectGltf(item: SiteItem): Promise<string[]> {
  const gltf = await readGltf(item)
  if (!String(gltf?.asset?.version).startsWith('2')) throw fault((words) => words.notGltf2)
  if (!gltf?.meshes?.length) throw fault((words) => words.noGeometry)
  const [buffers, images] = await Promise.all([
    missingAmong(item, gltf.buffers),
    missingAmong(item, gltf.images),
  ])
  if (buffers.length > 0) throw fault((words) => words.missing([...buffers, ...images]))
  return images
}
