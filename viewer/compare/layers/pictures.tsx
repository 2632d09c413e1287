import { createEffect, createMemo, createSignal, type JSX } from 'solid-js'
import type { SiteItem } from '../../../schemas/site.ts'
import { isVector } from '../../files/layout.ts'
import { lifetime } from '../../media/lifetime.ts'
import type { Size } from '../../media/picture/fit.ts'
import { readBytes } from '../../media/request.ts'
import type { Candidate } from '../candidate.ts'
import { both, type PairProps } from '../pair.ts'
import type { Layer } from './layer.ts'
import { Layers } from './layers.tsx'

function loadImage(src: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src })
  return new Promise((resolve, reject) => {
    image.addEventListener('load', () => resolve(image))
    image.addEventListener('error', reject)
  })
}

/** A worker cannot decode SVG. */
async function rasterize(drawing: Blob, { width, height }: Size): Promise<ImageBitmap> {
  const url = URL.createObjectURL(drawing)
  const image = await loadImage(url).finally(() => URL.revokeObjectURL(url))
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height)
  return canvas.transferToImageBitmap()
}

async function loadLayer(item: SiteItem, label: string): Promise<Layer> {
  const url = item.display ?? item.url
  const element = Object.assign(await loadImage(url), { alt: label })
  // At full size and before it is shown, so that zooming in finds the pixels ready. A huge one is refused.
  await element.decode().catch(() => {})
  element.classList.toggle('checkered', item.mime !== 'image/jpeg')
  element.classList.toggle('vector', isVector(item))
  return {
    element,
    isDrawing: isVector(item),
    size: {
      width: item.width || element.naturalWidth || 300,
      height: item.height || element.naturalHeight || 150,
    },
    // From the bytes, since on file:// the element would taint a canvas.
    async pixels(size): Promise<Blob | ImageBitmap> {
      const file = new Blob([await readBytes(url)], { type: item.display ? 'image/png' : item.mime })
      if (isVector(item)) return rasterize(file, size)
      // There, WebKit lets no worker read a Blob.
      return location.protocol === 'file:' ? createImageBitmap(file) : file
    },
  }
}

export function Pictures(props: PairProps): JSX.Element {
  const layers = both((side) => {
    const candidate = createMemo(() => props.pair[side])
    // The last picture stays until the next has loaded, so that stepping does not flash.
    const [shown, setShown] = createSignal<{ layer: Layer; candidate: Candidate }>()
    createEffect(() => {
      const [loading, wanted] = [candidate(), lifetime()]
      loadLayer(loading.item, loading.label).then(
        (layer) => wanted.aborted || setShown({ layer, candidate: loading }),
        () => wanted.aborted || props.onFailure(loading),
      )
    })
    return shown
  })

  return (
    <Layers
      layers={both((side) => layers[side]()?.layer)}
      pair={both((side) => layers[side]()?.candidate ?? props.pair[side])}
      mode={props.mode}
      moment={0}
    />
  )
}
