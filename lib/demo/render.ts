// A small ray tracer, so that the demo has real renders without shipping any.
import { crc32, deflateSync } from 'node:zlib'

type Vector = readonly [number, number, number]

export interface Lighting {
  sun: Vector
  sunColour: Vector
  sky: Vector
  horizon: Vector
}

const WIDTH = 840
const HEIGHT = 525
const EYE: Vector = [0, 1.25, -5.2]
const GROUND: Vector = [0.62, 0.6, 0.57]
const SUBPIXELS = [
  [0.25, 0.25],
  [0.75, 0.75],
] as const
const BALLS: { centre: Vector; radius: number; colour: Vector; mirror: number }[] = [
  { centre: [0, 1, 0.6], radius: 1, colour: [0.75, 0.16, 0.1], mirror: 0.08 },
  { centre: [-1.75, 0.6, -0.1], radius: 0.6, colour: [0.8, 0.8, 0.8], mirror: 0.75 },
  { centre: [1.5, 0.45, -0.6], radius: 0.45, colour: [0.08, 0.3, 0.42], mirror: 0.1 },
]

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
const along = (a: Vector, b: Vector, by: number): Vector => [
  a[0] + b[0] * by,
  a[1] + b[1] * by,
  a[2] + b[2] * by,
]
const scaled = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by]
const unit = (a: Vector): Vector => scaled(a, 1 / Math.sqrt(dot(a, a)))
const mix = (a: Vector, b: Vector, share: number): Vector => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
]
const toned = (light: number): number => 255 * (1 - Math.exp(-1.7 * light)) ** 0.6
const clamp = (value: number): number => Math.min(1, Math.max(0, value))

/** How much of the sun and of the sky a point sees. Both are estimates, which makes shadows soft for free. */
function exposure(point: Vector, normal: Vector, sun: Vector): { direct: number; ambient: number } {
  let direct = clamp(dot(normal, sun))
  let ambient = 0.6 + 0.4 * normal[1]
  for (const { centre, radius } of BALLS) {
    const toBall = along(centre, point, -1)
    const [ahead, distance] = [dot(toBall, sun), dot(toBall, toBall)]
    if (distance < radius * radius * 1.001) continue
    if (ahead > 0) direct *= clamp(0.5 + (Math.sqrt(distance - ahead * ahead) - radius) / (0.16 * ahead))
    ambient *= 1 - (clamp(dot(normal, unit(toBall))) * radius * radius) / distance
  }
  return { direct, ambient }
}

function trace(from: Vector, ray: Vector, light: Lighting, bounces: number): Vector {
  let distance = ray[1] < 0 ? -from[1] / ray[1] : Infinity
  let ball
  for (const candidate of BALLS) {
    const toBall = along(candidate.centre, from, -1)
    const ahead = dot(toBall, ray)
    const hit = ahead - Math.sqrt(ahead * ahead - dot(toBall, toBall) + candidate.radius ** 2)
    if (hit > 0.001 && hit < distance) [distance, ball] = [hit, candidate]
  }
  if (distance === Infinity) return mix(light.horizon, light.sky, clamp(ray[1] * 3))

  const point = along(from, ray, distance)
  const normal: Vector = ball ? unit(along(point, ball.centre, -1)) : [0, 1, 0]
  const { direct, ambient } = exposure(point, normal, light.sun)
  const falling = along(scaled(mix(light.sky, light.horizon, 0.3), ambient * 0.7), light.sunColour, direct)
  const surface = ball?.colour ?? GROUND
  const lit: Vector = [surface[0] * falling[0], surface[1] * falling[1], surface[2] * falling[2]]
  if (!ball) return mix(lit, light.horizon, 1 - Math.exp(-((distance / 22) ** 2)))
  const bounced = along(ray, normal, -2 * dot(ray, normal))
  const shine = along(lit, light.sunColour, clamp(dot(bounced, light.sun)) ** 90)
  return bounces > 0 ? mix(shine, trace(point, bounced, light, bounces - 1), ball.mirror) : shine
}

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)])
  bytes.writeUInt32BE(data.length)
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4)
  return bytes
}

/** `colourAt` gives red, green and blue from 0 to 255. */
export function encodePng(
  width: number,
  height: number,
  colourAt: (x: number, y: number) => readonly number[],
): Buffer {
  const stride = width * 3 + 1
  const rows = new Uint8ClampedArray(stride * height)
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const colour = colourAt(x, y)
      for (let channel = 0; channel < 3; channel++)
        rows[y * stride + 1 + x * 3 + channel] = colour[channel] ?? 0
    }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0])
  header.writeUInt32BE(width)
  header.writeUInt32BE(height, 4)
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1')
  return Buffer.concat([
    signature,
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ])
}

export function renderStillLife(lighting: Lighting): Buffer {
  const light = { ...lighting, sun: unit(lighting.sun) }
  return encodePng(WIDTH, HEIGHT, (x, y) => {
    let colour: Vector = [0, 0, 0]
    for (const [dx, dy] of SUBPIXELS) {
      const ray = unit([(x + dx - WIDTH / 2) / HEIGHT, (HEIGHT * 0.39 - y - dy) / HEIGHT, 1.35])
      colour = along(colour, trace(EYE, ray, light, 1), 1 / SUBPIXELS.length)
    }
    return [toned(colour[0]), toned(colour[1]), toned(colour[2])]
  })
}
