// One triangle as a GLB, plain and in each compressed form that needs a decoder.

/** The triangle below, through Draco's encoder. */
const DRACO_TRIANGLE = Buffer.from(
  'RFJBQ08CAgEBAAAAAwEAAQAAAQf/AREB/wAAAQAJAwAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAA==',
  'base64',
)

/** 8 × 8 pure red pixels, through Basis Universal's encoder. */
const RED_KTX2 = Buffer.from(
  'q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAEAAAABAAAAaAAAACwAAACUAAAAJAAAALgAAAAAAAAAgQAAAAAAAAA5AQAAAAAAAAEAAAAAAAAAAAAAAAAAAAAsAAAAAAAAAAIAKACjAQIAAwMAAAgAAAAAAAAAAAA/AAAAAAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDIuNTAAAAEAAQApAAAABQAAACsAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAABwAQAAAAAAAAiApgIAAAAAABAEggAJgAAAAAAABABwAQAAAAAAAACA6yqqqoCFMBEAAAAAAAAEiEAmAAAAAAAAEAIARMBAAAAAABIGwFgAkAAAAAAABEIAAA=',
  'base64',
)

const CORNERS = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer)
const POSITIONS = { componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }

function chunk(type: string, content: Buffer, padding: number): Buffer {
  const padded = Buffer.alloc(8 + Math.ceil(content.length / 4) * 4, padding)
  padded.writeUInt32LE(padded.length - 8)
  padded.write(type, 4)
  content.copy(padded, 8)
  return padded
}

function glb(primitive: object, rest: object, views: Buffer[], extension?: string): Buffer {
  const binary = Buffer.concat(views)
  const scene = {
    asset: { version: '2.0' },
    ...(extension && { extensionsUsed: [extension], extensionsRequired: [extension] }),
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, ...primitive }] }],
    accessors: [{ ...POSITIONS, bufferView: 0 }],
    buffers: [{ byteLength: binary.length }],
    bufferViews: views.map((view, index) => ({
      buffer: 0,
      byteOffset: Buffer.concat(views.slice(0, index)).length,
      byteLength: view.length,
    })),
    ...rest,
  }
  const file = Buffer.concat([
    Buffer.from('glTF\x02\0\0\0\0\0\0\0'),
    chunk('JSON', Buffer.from(JSON.stringify(scene)), 0x20),
    chunk('BIN\0', binary, 0),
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

/** Red only if its texture was transcoded. */
export function ktx2Model(): Buffer {
  const extension = 'KHR_texture_basisu'
  const textured = {
    accessors: [
      { ...POSITIONS, bufferView: 0 },
      { componentType: 5126, count: 3, type: 'VEC2', bufferView: 0 },
    ],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ extensions: { [extension]: { source: 0 } } }],
    images: [{ bufferView: 1, mimeType: 'image/ktx2' }],
  }
  const primitive = { attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }
  return glb(primitive, textured, [CORNERS, RED_KTX2], extension)
}
