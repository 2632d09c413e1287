import { createMemo, createSignal, type JSX, lazy, Show } from 'solid-js'
import { needsConversion, widthHintFor } from '../../files/layout.ts'
import { fault, obstacle } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { explainLoadError } from '../request.ts'
import { fitOf, type Size } from './fit.ts'

/** SVG is shown this way too: inside `<img>` it can run no script and load nothing. */
export function Picture(props: RendererProps): JSX.Element {
  const { item } = props
  const [loaded, setLoaded] = createSignal<Size>()
  const fit = createMemo(() => fitOf(props, loaded()))
  const PictureNotes = lazy(() => import('./picture-notes.tsx'))
  const url = item.display ?? item.url
  const thumbnail = props.fullScreen ? undefined : item.thumbnail

  function fail(): void {
    const isUnconverted = needsConversion(item) && !item.display
    const problem = isUnconverted ? obstacle((words) => words.notConverted) : fault((words) => words.image)
    explainLoadError(url, problem).catch(props.onFailure)
  }

  const image = (
    <img
      class="picture"
      classList={fit().classList}
      style={fit().style}
      loading={props.eager ? 'eager' : 'lazy'}
      sizes={thumbnail && widthHintFor(item, props.post?.items ?? [item])}
      srcset={thumbnail && `${thumbnail.url} ${thumbnail.width}w, ${url} ${item.width}w`}
      src={url}
      width={item.width}
      height={item.height}
      alt={item.name}
      onLoad={({ currentTarget }) =>
        setLoaded({ width: currentTarget.naturalWidth, height: currentTarget.naturalHeight })
      }
      onError={fail}
    />
  ) as HTMLImageElement

  return (
    <>
      {image}
      <Show when={loaded() && props.pointing}>
        {(pointing) => <PictureNotes pointing={pointing()} item={item} image={image} fit={fit()} />}
      </Show>
    </>
  )
}
