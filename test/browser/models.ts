// One triangle in each model format, and in each compressed form that needs a decoder.

/** The triangle below, through Draco's encoder. */
const DRACO_TRIANGLE = Buffer.from(
  'RFJBQ08CAgEBAAAAAwEAAQAAAQf/AREB/wAAAQAJAwAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAA==',
  'base64',
)

/** The same corners as a meshopt attribute stream. */
const MESHOPT_TRIANGLE = Buffer.from(
  'oAAAAwD//wAAAAAAAAAAAAAAAAADAH59AAAAAAAAAAAAAAAAAAAAAwAA/wAAAAAAAAAAAAAAAAADAAB+AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA==',
  'base64',
)

/** 8 × 8 pure red pixels, through Basis Universal's encoder. */
const RED_KTX2 = Buffer.from(
  'q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAEAAAABAAAAaAAAACwAAACUAAAAJAAAALgAAAAAAAAAgQAAAAAAAAA5AQAAAAAAAAEAAAAAAAAAAAAAAAAAAAAsAAAAAAAAAAIAKACjAQIAAwMAAAgAAAAAAAAAAAA/AAAAAAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDIuNTAAAAEAAQApAAAABQAAACsAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAABwAQAAAAAAAAiApgIAAAAAABAEggAJgAAAAAAABABwAQAAAAAAAACA6yqqqoCFMBEAAAAAAAAEiEAmAAAAAAAAEAIARMBAAAAAABIGwFgAkAAAAAAABEIAAA=',
  'base64',
)

export const CORNERS = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer)
const POSITIONS = { componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }

function chunk(type: string, content: Buffer, padding: number): Buffer {
  const padded = Buffer.alloc(8 + Math.ceil(content.length / 4) * 4, padding)
  padded.writeUInt32LE(padded.length - 8)
  padded.write(type, 4)
  content.copy(padded, 8)
  return padded
}

function sceneOf(primitive: object, rest: object, views: Buffer[], extension?: string): object {
  return {
    asset: { version: '2.0' },
    ...(extension && { extensionsUsed: [extension], extensionsRequired: [extension] }),
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, ...primitive }] }],
    accessors: [{ ...POSITIONS, bufferView: 0 }],
    buffers: [{ byteLength: Buffer.concat(views).length }],
    bufferViews: views.map((view, index) => ({
      buffer: 0,
      byteOffset: Buffer.concat(views.slice(0, index)).length,
      byteLength: view.length,
    })),
    ...rest,
  }
}

function glb(primitive: object, rest: object, views: Buffer[], extension?: string): Buffer {
  const scene = sceneOf(primitive, rest, views, extension)
  const file = Buffer.concat([
    Buffer.from('glTF\x02\0\0\0\0\0\0\0'),
    chunk('JSON', Buffer.from(JSON.stringify(scene)), 0x20),
    chunk('BIN\0', Buffer.concat(views), 0),
  ])
  file.writeUInt32LE(file.length, 8)
  return file
}

export function plainModel(): Buffer {
  return glb({}, {}, [CORNERS])
}

export function dracoModel(): Buffer {
  const extension = 'KHR_draco_mesh_compression'
  const primitive = { extensions: { [extension]: { bufferView: 0, attributes: { POSITION: 0 } } } }
  return glb(primitive, { accessors: [POSITIONS] }, [DRACO_TRIANGLE], extension)
}

export function meshoptModel(): Buffer {
  const extension = 'EXT_meshopt_compression'
  const stream = {
    buffer: 0,
    byteLength: MESHOPT_TRIANGLE.length,
    byteStride: 12,
    count: 3,
    mode: 'ATTRIBUTES',
  }
  const rest = {
    buffers: [{ byteLength: MESHOPT_TRIANGLE.length }, { byteLength: CORNERS.length }],
    bufferViews: [{ buffer: 1, byteLength: CORNERS.length, extensions: { [extension]: stream } }],
  }
  return glb({}, rest, [MESHOPT_TRIANGLE], extension)
}

const TEXTURED_PRIMITIVE = { attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }
const TEXTURED = {
  accessors: [
    { ...POSITIONS, bufferView: 0 },
    { componentType: 5126, count: 3, type: 'VEC2', bufferView: 0 },
  ],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
}

/** Red only if its texture was transcoded. */
export function ktx2Model(): Buffer {
  const extension = 'KHR_texture_basisu'
  const rest = {
    ...TEXTURED,
    textures: [{ extensions: { [extension]: { source: 0 } } }],
    images: [{ bufferView: 1, mimeType: 'image/ktx2' }],
  }
  return glb(TEXTURED_PRIMITIVE, rest, [CORNERS, RED_KTX2], extension)
}

/** Its buffer should hold `CORNERS`. */
export function gltfWithSideFiles(buffer: string, texture: string): string {
  const rest = {
    ...TEXTURED,
    buffers: [{ uri: buffer, byteLength: CORNERS.length }],
    textures: [{ source: 0 }],
    images: [{ uri: texture }],
  }
  return JSON.stringify(sceneOf(TEXTURED_PRIMITIVE, rest, [CORNERS]))
}

export function animatedModel(...names: string[]): Buffer {
  const times = Buffer.from(new Float32Array([0, 1, 2]).buffer)
  const rest = {
    accessors: [
      { ...POSITIONS, bufferView: 0 },
      { componentType: 5126, count: 3, type: 'SCALAR', min: [0], max: [2], bufferView: 1 },
    ],
    animations: names.map((name) => ({
      name,
      samplers: [{ input: 1, output: 0 }],
      channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
    })),
  }
  return glb({}, rest, [CORNERS, times])
}

export function objModel(library: string): string {
  return `mtllib ${library}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n`
}

/** Upright where Z is up. */
export const STL_MODEL = `solid triangle
facet normal 0 0 0
outer loop
vertex 0 0 0
vertex 1 0 0
vertex 0 0 1
endloop
endfacet
endsolid triangle
`

export const FBX_MODEL = `; FBX 7.4.0 project file
FBXHeaderExtension:  {
\tFBXVersion: 7400
}
Objects:  {
\tGeometry: 1, "Geometry::triangle", "Mesh" {
\t\tVertices: *9 {
\t\t\ta: 0,0,0,1,0,0,0,1,0
\t\t}
\t\tPolygonVertexIndex: *3 {
\t\t\ta: 0,1,-3
\t\t}
\t}
\tModel: 2, "Model::triangle", "Mesh" {
\t\tVersion: 232
\t}
}
Connections:  {
\tC: "OO",2,0
\tC: "OO",1,2
}
`
