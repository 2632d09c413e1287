import { type PDFDocumentProxy, type PDFPageProxy, TextLayer } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { createEffect, createSignal, type JSX, onCleanup, Show } from 'solid-js'
import type { Pointing } from '../../annotate/pointing.ts'
import { lifetime } from '../lifetime.ts'
import type { Size } from '../picture/fit.ts'
import { watchInScroller } from '../scroller.ts'
import { PageNotes } from './page-notes.tsx'
import { renderPage } from './render-page.ts'

interface PageProps {
  pdf: PDFDocumentProxy
  number: number
  /** Stands for this page's size until it has been read. */
  usualSize: Size
  /** In CSS pixels. */
  width: number
  pointing?: Pointing
  onError: (error: unknown) => void
}

async function paint(page: PDFPageProxy, shownWidth: number, wanted: AbortSignal): Promise<HTMLElement[]> {
  const natural = page.getViewport({ scale: 1 })
  const canvas = await renderPage(page, (shownWidth * devicePixelRatio) / natural.width, wanted)

  // Unseen text over the picture, to select, find and read aloud.
  const container = Object.assign(document.createElement('div'), { className: 'pdf-text' })
  await new TextLayer({
    textContentSource: await page.getTextContent(),
    container,
    viewport: natural,
  }).render()
  return [canvas, container]
}

/** Drawn only while it is near the view. */
export function PdfPage(props: PageProps): JSX.Element {
  const [near, watch] = watchInScroller()
  const [size, setSize] = createSignal(props.usualSize)
  const [layers, setLayers] = createSignal<HTMLElement[]>()

  async function draw(width: number, wanted: AbortSignal): Promise<void> {
    const page = await props.pdf.getPage(props.number)
    if (wanted.aborted) return
    setSize(page.getViewport({ scale: 1 }))
    wanted.addEventListener('abort', () => setTimeout(() => page.cleanup()))
    const painted = await paint(page, width, wanted)
    if (!wanted.aborted) setLayers(painted)
  }

  createEffect(() => {
    if (!near() || props.width === 0) return
    const wanted = lifetime()
    draw(props.width, wanted).catch((error: unknown) => wanted.aborted || props.onError(error))
  })
  // Apart from the drawing, so that the old picture stays up during a resize.
  createEffect(() => near() && onCleanup(() => setLayers(undefined)))

  return (
    <div
      ref={watch}
      class="pdf-page"
      data-page={props.number}
      style={{
        'aspect-ratio': size().width / size().height,
        '--total-scale-factor': props.width / size().width,
      }}
    >
      {layers()}
      <Show when={layers() && props.pointing}>
        {(pointing) => <PageNotes pointing={pointing()} page={props.number} size={size()} />}
      </Show>
    </div>
  )
}
