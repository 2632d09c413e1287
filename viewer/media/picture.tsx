import { createSignal, type JSX } from 'solid-js'
import { isVector, zoomFor } from '../files/layout.ts'
import { strings } from '../text/strings.ts'
import type { RendererProps } from './renderer.ts'
import './picture.css'

/** SVG is shown this way too: inside `<img>` it can run no script and load nothing. */
export function Picture(props: RendererProps): JSX.Element {
  const [loaded, setLoaded] = createSignal<HTMLImageElement>()
  const width = (): number => props.item.width || loaded()?.naturalWidth || 300
  const height = (): number => props.item.height || loaded()?.naturalHeight || 150
  const zoom = (): number => zoomFor(width(), height())

  return (
    <img
      class="picture"
      classList={{
        // Only once loaded, or every picture would flash its checkerboard first.
        checkered: Boolean(loaded()) && props.item.mime !== 'image/jpeg',
        pixelated: zoom() > 1 && !isVector(props.item),
      }}
      style={{
        '--ratio': width() / height(),
        '--widest': isVector(props.item) ? '100cqw' : `${width() * zoom()}px`,
      }}
      loading={props.eager ? 'eager' : 'lazy'}
      src={props.item.url}
      width={props.item.width}
      height={props.item.height}
      alt={props.item.name}
      onLoad={({ currentTarget }) => setLoaded(currentTarget)}
      onError={() => props.onFailure(strings.failure.image)}
    />
  )
}
