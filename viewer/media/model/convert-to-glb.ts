// OBJ, STL and FBX become GLB, so that one renderer and one WebGL context serve every model.
import {
  Color,
  Light,
  LoadingManager,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Texture,
} from 'three'
import { GLTFExporter } from 'three/examples/jsm/exporters/GLTFExporter.js'
import { FBXLoader } from 'three/examples/jsm/loaders/FBXLoader.js'
import { MTLLoader } from 'three/examples/jsm/loaders/MTLLoader.js'
import { OBJLoader } from 'three/examples/jsm/loaders/OBJLoader.js'
import { STLLoader } from 'three/examples/jsm/loaders/STLLoader.js'
import type { SiteItem } from '../../../schemas/site.ts'
import { fault, Problem, reasonOf } from '../problem.ts'
import { createQueue } from '../queue.ts'
import { readBytes } from '../request.ts'
import { refuseAbove } from '../size-limit.ts'
import { SideFiles } from './side-files.ts'

/** The parsers run on the page's own thread. */
const MOST_BYTES = 64 * 1024 * 1024
/** Dark enough to keep its shading on a light stage, light enough for a dark one. */
const CLAY = 0x8c8c8c

const inTurn = createQueue()

const managerFor = (sideFiles: SideFiles): LoadingManager => new LoadingManager().addHandler(/./, sideFiles)

function parseStl(bytes: ArrayBuffer): Object3D {
  // STL comes from CAD and printing, where Z is up.
  const geometry = new STLLoader().parse(bytes).rotateX(-Math.PI / 2)
  // Many writers leave the normals at zero.
  geometry.computeVertexNormals()
  const color = geometry.hasAttribute('color') ? 0xffffff : CLAY
  return new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.6 }))
}

async function parseObj(bytes: ArrayBuffer, sideFiles: SideFiles): Promise<Object3D> {
  const text = new TextDecoder().decode(bytes)
  const materials = new MTLLoader(managerFor(sideFiles)).parse('', '')
  const defined: typeof materials.materialsInfo = {}
  for (const [, path = ''] of text.matchAll(/^[ \t]*mtllib[ \t]+(.*\S)/gm)) {
    const library = await sideFiles.read(path)
    if (!library) continue
    const folder = path.replace(/[^\\/]*$/, '')
    const { materialsInfo } = new MTLLoader().parse(new TextDecoder().decode(library), folder)
    Object.assign(defined, materialsInfo)
    materials.baseUrl = folder
  }
  materials.setMaterials(defined)
  const model = new OBJLoader().setMaterials(materials).parse(text)
  for (const material of materialsOf(model)) {
    if (!Object.hasOwn(defined, material.name) && !material.vertexColors)
      Object.assign(material, { color: new Color(CLAY) })
  }
  return model
}

function parse({ mime }: SiteItem, bytes: ArrayBuffer, sideFiles: SideFiles): Object3D | Promise<Object3D> {
  if (mime === 'model/stl') return parseStl(bytes)
  if (mime === 'model/obj') return parseObj(bytes, sideFiles)
  return new FBXLoader(managerFor(sideFiles)).parse(bytes, '')
}

function partsOf(model: Object3D): Object3D[] {
  const parts: Object3D[] = []
  model.traverse((part) => parts.push(part))
  return parts
}

/** Meshes, lines and points that have something to draw. */
function drawnPartsOf(model: Object3D): Mesh[] {
  return partsOf(model).filter((part): part is Mesh =>
    Boolean((part as Partial<Mesh>).geometry?.attributes.position?.count),
  )
}

function materialsOf(model: Object3D): Material[] {
  return drawnPartsOf(model).flatMap(({ material }) => material)
}

function prepareForExport(model: Object3D): void {
  // A scene's own lamps would add to the viewer's and burn the model out.
  for (const part of partsOf(model)) if (part instanceof Light) part.intensity = 0
  for (const material of materialsOf(model)) {
    for (const [slot, value] of Object.entries(material)) {
      if (value instanceof Texture && !value.image) Object.assign(material, { [slot]: null })
    }
  }
}

/** Gives the model as a GLB, and the side files that it had to do without. */
export function convertToGlb(item: SiteItem, wanted: AbortSignal): Promise<{ glb: Blob; missing: string[] }> {
  return inTurn(async () => {
    wanted.throwIfAborted()
    refuseAbove(MOST_BYTES, item)
    const sideFiles = new SideFiles(item)
    try {
      const model = await parse(item, await readBytes(item.url), sideFiles)
      if (drawnPartsOf(model).length === 0) throw fault((words) => words.noGeometry)
      await sideFiles.settled()
      prepareForExport(model)
      const glb = await new GLTFExporter().parseAsync(model, { binary: true, animations: model.animations })
      return { glb: new Blob([glb as ArrayBuffer]), missing: [...sideFiles.missing] }
    } catch (error) {
      if (error instanceof Problem) throw error
      // Reading past the end says nothing that "incomplete" does not.
      const reason = error instanceof RangeError ? undefined : reasonOf(error).replace(/^THREE\.\w+: /, '')
      throw fault((words) => words.model(reason))
    }
  })
}
