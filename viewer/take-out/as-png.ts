import type { SiteItem } from '../../schemas/site.ts'
import { strings } from '../text/strings.ts'
import { readBlob } from './contents.ts'

/** For a drawing that states no size. */
const DEFAULT_SIDE_PX = 1024

/** PNG is the one format that every clipboard takes. */
export async function pngOf({ url, display, mime }: SiteItem): Promise<Blob> {
  // By way of a blob, since a picture straight from file:// would taint the canvas.
  const blob = await readBlob(display ?? url, display ? 'image/png' : mime)
  if (blob.type === 'image/png') return blob
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) })
  await image.decode().finally(() => URL.revokeObjectURL(image.src))
  const [width, height] = [image.naturalWidth || DEFAULT_SIDE_PX, image.naturalHeight || DEFAULT_SIDE_PX]
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height)
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error(strings.takeOut.unreadable)))),
  )
}
