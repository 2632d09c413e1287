import type { JSX } from 'solid-js'
import { isVector, zoomOf } from '../../files/layout.ts'
import type { MediaProps } from '../renderer.ts'
import './fit.css'

export interface Size {
  width: number
  height: number
}

export interface Fit {
  /** Upright, in the file's own pixels. */
  size: [width: number, height: number]
  classList: Record<string, boolean>
  style: JSX.CSSProperties
}

/** How a picture or a frame sits on its stage. `loaded` is its size, once it has arrived. */
export function fitOf({ item, fullScreen }: MediaProps, loaded: Size | undefined): Fit {
  const width = item.width || loaded?.width || 300
  const height = item.height || loaded?.height || 150
  const zoom = zoomOf({ ...item, width, height })
  const fills = isVector(item) || (fullScreen && zoom > 1)
  return {
    size: [width, height],
    classList: {
      fitted: true,
      // Only once loaded, or every picture would flash its checkerboard first.
      checkered: Boolean(loaded) && item.mime !== 'image/jpeg',
      pixelated: zoom > 1,
    },
    style: {
      '--ratio': width / height,
      '--natural': `${width}px`,
      '--widest': fills ? '100cqw' : `${width * zoom}px`,
    },
  }
}
