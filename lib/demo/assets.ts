// A sound and a model for the demo.

const SAMPLE_RATE = 22_050

function littleEndian(...numbers: number[]): Buffer {
  return Buffer.from(new Uint32Array(numbers).buffer)
}

/** A WAV file of bell-like notes, given in hertz. */
export function chime(notes: readonly number[]): Buffer {
  const samples = Int16Array.from({ length: SAMPLE_RATE * 1.4 }, (_, index) =>
    notes.reduce((sum, hertz, order) => {
      const age = index / SAMPLE_RATE - order * 0.11
      return age < 0 ? sum : sum + 7000 * Math.sin(2 * Math.PI * hertz * age) * Math.exp(-5 * age)
    }, 0),
  )
  const [pcmMono, twoBytesOf16Bits] = [0x1_0001, 0x10_0002]
  return Buffer.concat([
    Buffer.from('RIFF'),
    littleEndian(36 + samples.byteLength),
    Buffer.from('WAVEfmt '),
    littleEndian(16, pcmMono, SAMPLE_RATE, SAMPLE_RATE * 2, twoBytesOf16Bits),
    Buffer.from('data'),
    littleEndian(samples.byteLength),
    Buffer.from(samples.buffer),
  ])
}

/** A GLB file of a cut gem. It has no normals, so it is shaded in flat facets. */
export function gem(): Buffer {
  const SIDES = 8
  const at = (side: number, radius: number, height: number): number[] => {
    const angle = (side / SIDES) * 2 * Math.PI
    return [radius * Math.sin(angle), height, radius * Math.cos(angle)]
  }
  const corners = Array.from({ length: SIDES }, (_, side) => {
    const [rim, nextRim, top, nextTop] = [
      at(side, 1, 0),
      at(side + 1, 1, 0),
      at(side + 0.5, 0.6, 0.5),
      at(side + 1.5, 0.6, 0.5),
    ]
    return [[0, -1, 0], nextRim, rim, rim, nextRim, top, top, nextRim, nextTop, top, nextTop, [0, 0.5, 0]]
  }).flat()
  const positions = Buffer.from(new Float32Array(corners.flat()).buffer)
  const scene = JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [
      {
        pbrMetallicRoughness: {
          baseColorFactor: [0.03, 0.45, 0.36, 1],
          metallicFactor: 0.7,
          roughnessFactor: 0.25,
        },
      },
    ],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: corners.length,
        type: 'VEC3',
        min: [-1, -1, -1],
        max: [1, 0.5, 1],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: positions.length }],
    buffers: [{ byteLength: positions.length }],
  })
  const json = Buffer.from(scene.padEnd(Math.ceil(scene.length / 4) * 4))
  const body = Buffer.concat([
    littleEndian(json.length),
    Buffer.from('JSON'),
    json,
    littleEndian(positions.length),
    Buffer.from('BIN\0'),
    positions,
  ])
  return Buffer.concat([Buffer.from('glTF'), littleEndian(2, 12 + body.length), body])
}
