// Frames are composed as the encoder takes them, in BT.709 YUV 4:2:0, so that no frame needs converting.

/** Its sides are even. */
export interface Raster {
  width: number
  height: number
  /** The Y, U and V planes, one after the other. */
  planes: Uint8Array
  /** Laid out like the planes. Without it, the raster is opaque. */
  alpha?: Uint8Array
}

export interface Placement {
  x: number
  y: number
  opacity?: number
  /** Only the canvas's columns from this one are painted. */
  from?: number
  /** And only those before this one. */
  to?: number
  /** Likewise for its rows. */
  rows?: [from: number, to: number]
}

export function bytesIn(width: number, height: number): number {
  return (width * height * 3) / 2
}

export function even(length: number): number {
  return 2 * Math.round(length / 2)
}

function planeStart({ width, height }: Raster, plane: number): number {
  return plane === 0 ? 0 : (width * height * (3 + plane)) / 4
}

const lumaOf = (red: number, green: number, blue: number): number =>
  16.5 + 0.182586 * red + 0.614231 * green + 0.062007 * blue

export function fromRgba(rgba: Uint8Array, width: number, height: number): Raster {
  const planes = new Uint8Array(bytesIn(width, height))
  const alpha = new Uint8Array(planes.length)
  const quarter = (width * height) / 4
  let opaque = true
  for (let y = 0, chroma = width * height; y < height; y += 2) {
    for (let x = 0; x < width; x += 2, chroma++) {
      let red = 0
      let green = 0
      let blue = 0
      let cover = 0
      for (let corner = 0; corner < 4; corner++) {
        const pixel = (y + (corner >> 1)) * width + x + (corner & 1)
        const weight = rgba[pixel * 4 + 3]!
        if (weight === 0) continue
        planes[pixel] = lumaOf(rgba[pixel * 4]!, rgba[pixel * 4 + 1]!, rgba[pixel * 4 + 2]!)
        alpha[pixel] = weight
        red += rgba[pixel * 4]! * weight
        green += rgba[pixel * 4 + 1]! * weight
        blue += rgba[pixel * 4 + 2]! * weight
        cover += weight
      }
      if (cover < 4 * 255) opaque = false
      if (cover === 0) continue
      planes[chroma] = 128.5 + (-0.100644 * red - 0.338572 * green + 0.439216 * blue) / cover
      planes[chroma + quarter] = 128.5 + (0.439216 * red - 0.398942 * green - 0.040274 * blue) / cover
      alpha[chroma] = alpha[chroma + quarter] = cover >> 2
    }
  }
  return { width, height, planes, alpha: opaque ? undefined : alpha }
}

export function toRgb({ width, height, planes }: Raster): Uint8ClampedArray {
  const rgb = new Uint8ClampedArray(width * height * 3)
  const area = width * height
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const chroma = area + (y >> 1) * (width >> 1) + (x >> 1)
      const light = 1.164384 * (planes[pixel]! - 16)
      const u = planes[chroma]! - 128
      const v = planes[chroma + (area >> 2)]! - 128
      rgb[pixel * 3] = light + 1.792741 * v
      rgb[pixel * 3 + 1] = light - 0.213249 * u - 0.532909 * v
      rgb[pixel * 3 + 2] = light + 2.112402 * u
    }
  }
  return rgb
}

/** The colour is `#rrggbb`. */
export function solid(width: number, height: number, colour: string): Raster {
  return fromRgba(Buffer.alloc(width * height * 4, `${colour.slice(1)}ff`, 'hex'), width, height)
}

function blendRow(
  under: Uint8Array,
  at: number,
  over: Raster,
  from: number,
  length: number,
  opacity: number,
): void {
  const { planes, alpha } = over
  if (!alpha && opacity === 256) return under.set(planes.subarray(from, from + length), at)
  for (const end = from + length; from < end; from++, at++) {
    const cover = alpha ? alpha[from]! : 255
    if (cover === 0) continue
    const below = under[at]!
    under[at] = below + (((planes[from]! - below) * (cover + (cover >> 7)) * opacity + 0x8000) >> 16)
  }
}

export function paint(canvas: Raster, raster: Raster, placement: Placement): void {
  const opacity = Math.round(256 * (placement.opacity ?? 1))
  if (opacity <= 0) return
  const [firstRow, endRow] = placement.rows ?? [0, canvas.height]
  for (let plane = 0; plane < 3; plane++) {
    const halved = plane === 0 ? 0 : 1
    const x = Math.round(placement.x) >> halved
    const y = Math.round(placement.y) >> halved
    const canvasWidth = canvas.width >> halved
    const rasterWidth = raster.width >> halved
    const left = Math.max(0, x, Math.round(placement.from ?? 0) >> halved)
    const right = Math.min(canvasWidth, x + rasterWidth, Math.round(placement.to ?? canvas.width) >> halved)
    const bottom = Math.min(endRow >> halved, y + (raster.height >> halved))
    for (let row = Math.max(firstRow >> halved, y); row < bottom && left < right; row++) {
      const at = planeStart(canvas, plane) + row * canvasWidth + left
      const from = planeStart(raster, plane) + (row - y) * rasterWidth + left - x
      blendRow(canvas.planes, at, raster, from, right - left, opacity)
    }
  }
}
