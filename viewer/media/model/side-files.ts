import { Loader, Texture } from 'three'
import { TGALoader } from 'three/examples/jsm/loaders/TGALoader.js'
import type { SiteItem } from '../../../schemas/site.ts'
import { isEmbedded, sideFileUrl } from '../addresses.ts'
import { exists, readBytes } from '../request.ts'

function decodePicture(bytes: ArrayBuffer, name: string): Promise<ImageBitmap> {
  if (!/\.tga$|^data:image\/tga/i.test(name)) return createImageBitmap(new Blob([bytes]))
  const tga = new TGALoader().parse(bytes) as unknown as { data: Uint8Array; width: number; height: number }
  return createImageBitmap(new ImageData(new Uint8ClampedArray(tga.data), tga.width, tga.height))
}

/** Reads the materials and textures of an OBJ or FBX file, and notes those that are not there. */
export class SideFiles extends Loader<Texture> {
  readonly missing = new Set<string>()
  private readonly item: SiteItem
  private readonly textures: Promise<void>[] = []

  constructor(item: SiteItem) {
    super()
    this.item = item
  }

  /** These formats hold file paths, often Windows', rather than URLs. */
  async read(path: string): Promise<ArrayBuffer | undefined> {
    const reference = isEmbedded(path) ? path : path.split(/[\\/]/).map(encodeURIComponent).join('/')
    const url = sideFileUrl(this.item, reference)
    if (url && (isEmbedded(url) || (await exists(url)))) return readBytes(url)
    this.missing.add(path)
    return undefined
  }

  /** Called by three's loaders, which want the texture before its picture has come. */
  override load(path: string): Texture {
    const texture = new Texture()
    const fill = async (): Promise<void> => {
      const bytes = await this.read(path)
      if (!bytes) return
      try {
        texture.image = await decodePicture(bytes, path)
      } catch {
        // A format such as DDS or PSD. The model is still worth seeing without it.
      }
    }
    this.textures.push(fill())
    return texture
  }

  async settled(): Promise<void> {
    await Promise.all(this.textures)
  }
}
