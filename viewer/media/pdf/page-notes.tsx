import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs'
import type { JSX } from 'solid-js'
import type { Anchor } from '../../../schemas/anchor.ts'
import { DrawingLayer } from '../../annotate/drawing/drawing-layer.tsx'
import { type Extent, shapesOn } from '../../annotate/drawing/geometry.ts'
import { markedStill } from '../../annotate/drawing/still.ts'
import type { Pointing } from '../../annotate/pointing.ts'
import type { Size } from '../picture/fit.ts'
import { renderPage } from './render-page.ts'

/** At one pixel for each point, small print could not be read. */
const STILL_SCALE = 2

export async function pageStill(pdf: PDFDocumentProxy, anchor: Anchor): Promise<Blob | undefined> {
  if (anchor.type !== 'page') return undefined
  const canvas = await renderPage(await pdf.getPage(anchor.page), STILL_SCALE)
  const size: Extent = [canvas.width, canvas.height]
  return markedStill(canvas, size, shapesOn(size, anchor))
}

export function PageNotes(props: { pointing: Pointing; page: number; size: Size }): JSX.Element {
  const size = (): Extent => [props.size.width, props.size.height]
  return (
    <DrawingLayer
      pointing={props.pointing}
      size={size()}
      holds={(anchor) => anchor.type === 'page' && anchor.page === props.page}
      anchorWith={(shapes) => ({ type: 'page', page: props.page, size: size(), shapes })}
    />
  )
}
